import type { ReactNode } from 'react';
import { Popover as AriaPopover, Dialog, DialogTrigger, type PopoverProps } from 'react-aria-components';
import './overlays.css';

interface Props extends Pick<PopoverProps, 'placement'> {
  /** The button that opens it. */
  trigger: ReactNode;
  label: string;
  children: ReactNode;
}

/** A few controls that open beside a button. */
export function Popover({ trigger, label, placement = 'bottom', children }: Props) {
  return (
    <DialogTrigger>
      {trigger}
      <AriaPopover className="floating" placement={placement}>
        <Dialog className="stack popover" aria-label={label}>
          {children}
        </Dialog>
      </AriaPopover>
    </DialogTrigger>
  );
}
