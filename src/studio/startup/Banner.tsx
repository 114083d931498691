import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/Button';
import { Note, type Tone } from '../ui/Note';
import './startup.css';

interface BannerProps {
  tone: Tone;
  actions?: ReactNode;
  onDismiss?: () => void;
  children: ReactNode;
}

/** A message across the top of the studio, which stays for as long as its cause. */
export function Banner({ tone, actions, onDismiss, children }: BannerProps) {
  return (
    <div className="banner" role={tone === 'error' ? 'alert' : 'status'}>
      <Note tone={tone}>
        <div className="row">
          <p className="grow">{children}</p>
          {actions}
          {onDismiss && <IconButton icon={X} label="Dismiss" onPress={onDismiss} />}
        </div>
      </Note>
    </div>
  );
}
