import { Label, ProgressBar } from 'react-aria-components';
import './feedback.css';

interface ProgressProps {
  label: string;
  /** From 0 to 1. Left out when it is not known. */
  value?: number;
  /** Shown at the right, such as the time left. */
  detail?: string;
}

export function Progress({ label, value, detail }: ProgressProps) {
  return (
    <ProgressBar className="progress" value={value} maxValue={1} isIndeterminate={value === undefined}>
      <div className="row small">
        <Label className="grow truncate">{label}</Label>
        <span className="muted numeric">{detail}</span>
      </div>
      <div className="progress-track">
        <div
          className={value === undefined ? 'progress-fill progress-unknown' : 'progress-fill'}
          style={{ width: `${100 * (value ?? 0.3)}%` }}
        />
      </div>
    </ProgressBar>
  );
}
