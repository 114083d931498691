import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Menu as AriaMenu,
  MenuItem as AriaItem,
  type MenuItemProps,
  MenuTrigger,
  Popover,
  Separator,
} from 'react-aria-components';
import './overlays.css';

/** `trigger` is the button that opens it. */
export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }) {
  return (
    <MenuTrigger>
      {trigger}
      <Popover className="floating" placement="bottom start" offset={4}>
        <AriaMenu className="menu">{children}</AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

interface ItemProps extends Omit<MenuItemProps, 'children' | 'className'> {
  icon?: LucideIcon;
  danger?: boolean;
  /** Shown at the right, in grey. */
  detail?: ReactNode;
  children: string;
}

export function MenuItem({ icon: Icon, danger, detail, children, ...props }: ItemProps) {
  return (
    <AriaItem {...props} textValue={children} className={`row menu-item ${danger ? 'menu-danger' : ''}`}>
      {Icon && <Icon aria-hidden />}
      <span className="grow truncate">{children}</span>
      {detail && <span className="muted small">{detail}</span>}
    </AriaItem>
  );
}

export const MenuSeparator = () => <Separator className="menu-separator" />;
