import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button } from './Button';
import './overlays.css';

interface DialogProps {
  title: string;
  /** Without it, the dialog cannot be dismissed. */
  onClose?: () => void;
  /** The buttons at the foot, with the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, actions, wide, children }: DialogProps) {
  return (
    <ModalOverlay className="dialog-backdrop" isOpen isDismissable={!!onClose} onOpenChange={onClose}>
      <Modal className={`floating dialog-frame ${wide ? 'dialog-wide' : ''}`}>
        <AriaDialog className="dialog">
          <div className="row dialog-head">
            <Heading slot="title" className="grow">
              {title}
            </Heading>
            {onClose && (
              <Button variant="quiet" className="button-icon" icon={X} aria-label="Close" onPress={onClose} />
            )}
          </div>
          {/* Focusable, so that a long text can be scrolled from the keyboard. */}
          <div className="stack dialog-body" tabIndex={0}>
            {children}
          </div>
          {actions && <div className="row dialog-actions">{actions}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
