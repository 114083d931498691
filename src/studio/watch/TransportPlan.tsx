import { minIndex } from 'd3-array';
import { useMemo, useState } from 'react';
import { clamp, distance, type Point } from '../../geometry/point';
import type { TeacherView, Transport } from '../../jobs/events';
import { Note } from '../ui/Note';
import { drawFlows, drawFocus, drawMatrix, drawSurplus, type Focus, matrixPicture } from './draw-transport';
import { type Draw, Drawing } from './Drawing';
import { flowsFrom, summarisePlan } from './flows';
import { HeatKey, Key } from './Legend';
import { dim, STUDENT, TEACHER, toPicture } from './paint';

const MOST_FLOWS = 110;
const MOST_FLOWS_OF_A_CELL = 24;

interface PlanProps {
  name: 'Clean' | 'Noisy';
  view: TeacherView;
  plan: Float32Array;
  focus: Focus | undefined;
  onFocus: (focus: Focus | undefined) => void;
}

function Plan({ name, view, plan, focus, onFocus }: PlanProps) {
  const n = view.cells.length;
  const picture = useMemo(() => toPicture(view.teacherImage), [view]);
  const { flows, surplus, largest } = useMemo(() => summarisePlan(plan, view.cells), [plan, view]);
  const matrix = useMemo(() => matrixPicture(plan, n, largest), [plan, n, largest]);

  const drawOverImage: Draw = (context, pixel) => {
    context.drawImage(picture, 0, 0);
    dim(context, 0.6);
    drawSurplus(context, view, surplus);
    if (!focus) return drawFlows(context, view, flows.slice(0, MOST_FLOWS), pixel);
    if (focus.to === undefined)
      drawFlows(context, view, flowsFrom(plan, n, focus.from).slice(0, MOST_FLOWS_OF_A_CELL), pixel);
    drawFocus(context, view, focus, pixel);
  };
  const focusCell = (point?: Point) =>
    onFocus(point && { from: minIndex(view.cells, (cell) => distance(cell, point)) });
  const index = (place: number) => clamp(Math.floor(place), 0, n - 1);

  return (
    <>
      <figure className={`transport live-flows-${name}`}>
        <Drawing
          heavy
          label={`${name} transport plan, as flows`}
          size={picture}
          draw={drawOverImage}
          onPoint={focusCell}
        />
        <figcaption className="small">{name}</figcaption>
      </figure>
      <figure className={`stack live-matrix-${name}`}>
        <Drawing
          heavy
          label={`${name} transport plan, as a matrix`}
          size={matrix}
          draw={(context, pixel) => drawMatrix(context, matrix, focus, pixel)}
          onPoint={(point) => onFocus(point && { from: index(point.y), to: index(point.x) })}
        />
        <figcaption className="legend small muted">
          <strong>{name} plan</strong>
          {name === 'Clean' ? <HeatKey low="⁴√mass" high="most" /> : 'Teacher ↓, student →'}
        </figcaption>
      </figure>
    </>
  );
}

function describeFocus({ cells }: TeacherView, { plan, noisyPlan, cost }: Transport, { from, to }: Focus): string {
  const { teacherScore, studentScore, hard } = cells[from];
  if (to === undefined) {
    return `Cell ${from + 1}, ${hard ? 'hard' : 'easy'}: the teacher scores ${teacherScore.toFixed(2)} and the student ${studentScore.toFixed(2)}.`;
  }
  const at = from * cells.length + to;
  const masses = `${plan[at].toExponential(1)} clean, ${noisyPlan[at].toExponential(1)} noisy`;
  return `Teacher cell ${from + 1} to student cell ${to + 1}: mass ${masses}, at a cost of ${cost[at].toFixed(2)}.`;
}

export function TransportPlan({ view: latest }: { view: TeacherView }) {
  // The step under the pointer stays, so that it can be read while training goes on.
  const [held, setHeld] = useState<{ view: TeacherView; focus: Focus }>();
  const view = held?.view ?? latest;
  const { transport } = view;
  if ('skipped' in transport)
    return (
      <div className="live-skipped">
        <Note>No transport plan in this step. {transport.skipped}</Note>
      </div>
    );

  const shared = { view, focus: held?.focus, onFocus: (focus?: Focus) => setHeld(focus && { view, focus }) };
  return (
    <>
      <Plan name="Clean" plan={transport.plan} {...shared} />
      <Plan name="Noisy" plan={transport.noisyPlan} {...shared} />
      <div className="legend small muted live-key">
        <Key colour={TEACHER}>Teacher sees more</Key>
        <Key colour={STUDENT}>Student sees more</Key>
        <output className="grow numeric truncate" aria-live="off">
          {held
            ? describeFocus(view, transport, held.focus)
            : `Arcs are the main net flows among ${view.cells.length} cells. Point at a cell or a matrix to follow its mass.`}
        </output>
      </div>
    </>
  );
}
