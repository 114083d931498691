import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import './section.css';

interface SectionProps {
  title: ReactNode;
  /** Small controls, at the right of the title. */
  actions?: ReactNode;
  children: ReactNode;
}

/** One titled part of a side panel. */
export function Section({ title, actions, children }: SectionProps) {
  return (
    <section className="stack section">
      <div className="row section-head">
        <h2 className="grow truncate">{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** What sits one level down, closed at first. */
export function Disclosure({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="disclosure">
      <summary className="row muted">
        <ChevronRight aria-hidden />
        {title}
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
