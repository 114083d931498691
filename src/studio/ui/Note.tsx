import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './feedback.css';

export type Tone = 'info' | 'good' | 'warn' | 'error';

const ICONS = { info: Info, good: CircleCheck, warn: TriangleAlert, error: CircleAlert };

/** A sentence or two that must be seen. */
export function Note({ tone = 'info', children }: { tone?: Tone; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className={`note tone-${tone}`}>
      <Icon aria-hidden />
      <div className="stack grow">{children}</div>
    </div>
  );
}

/** A word or a count. */
export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge numeric tone-${tone ?? 'plain'}`}>{children}</span>;
}

/** A class's colour. */
export function Swatch({ colour }: { colour: string }) {
  return <span className="swatch" style={{ background: colour }} />;
}
