import { lossNames, type Trace } from '../runs/trace';
import { Chart } from './Chart';
import './watch.css';

interface CurveProps {
  title: string;
  points: { step: number; value: number | undefined }[];
  height: number;
  isShare?: boolean;
}

function Curve({ title, points, height, isShare }: CurveProps) {
  const latest = points.findLast(({ value }) => value !== undefined)?.value;
  return (
    <figure>
      <figcaption className="row small">
        <span className="grow truncate muted">{title}</span>
        <span className="numeric">{latest?.toPrecision(3)}</span>
      </figcaption>
      <Chart
        label={`${title}, by step`}
        x={points.map(({ step }) => step)}
        y={points.map(({ value }) => value)}
        height={height}
        unitAxes={isShare ? 'y' : undefined}
      />
    </figure>
  );
}

const lossPoints = ({ losses }: Trace, name: string) =>
  losses.map(({ step, losses }) => ({ step, value: losses[name] }));

export function MainCurves({ trace }: { trace: Trace }) {
  const scores = trace.heldOut.map(({ step, mAP50 }) => ({ step, value: mAP50 }));
  return (
    <>
      <Curve title="Loss" points={lossPoints(trace, 'total')} height={96} />
      {trace.losses.at(-1)?.losses.GAW !== undefined && (
        <p className="small muted">It now includes the losses on unlabelled ground.</p>
      )}
      {scores.length > 0 && <Curve title="Held-out score (mAP50)" points={scores} height={80} isShare />}
    </>
  );
}

const COUNT_TITLES: Partial<Record<string, string>> = {
  cells: 'Cells sampled',
  pseudoLabels: 'Pseudo-boxes',
  transported: 'Share of steps with NGC',
};

export function EveryLoss({ trace }: { trace: Trace }) {
  return (
    <div className="curves">
      {lossNames(trace).map((name) => (
        <Curve key={name} title={name} points={lossPoints(trace, name)} height={110} />
      ))}
      {Object.keys(trace.losses.at(-1)?.counts ?? {}).map((name) => (
        <Curve
          key={name}
          title={COUNT_TITLES[name] ?? name}
          points={trace.losses.map(({ step, counts }) => ({ step, value: counts?.[name] }))}
          height={110}
        />
      ))}
    </div>
  );
}
