import { HEAT_GRADIENT } from './paint';
import './watch.css';

interface KeyProps {
  colour: string;
  shape?: 'disc' | 'ring' | 'line';
  children: string;
}

/** One entry of a legend. */
export function Key({ colour, shape = 'disc', children }: KeyProps) {
  return (
    <span className="row">
      <span className="legend-chip">
        <span className={`legend-${shape}`} style={{ color: colour }} />
      </span>
      {children}
    </span>
  );
}

export function HeatKey({ low, high }: { low: string; high: string }) {
  return (
    <span className="row numeric">
      {low}
      <span className="legend-heat" style={{ background: HEAT_GRADIENT }} />
      {high}
    </span>
  );
}
