import { max } from 'd3-array';
import { ChevronRight, X } from 'lucide-react';
import { useState } from 'react';
import { type Box, fromBoxFrame, lengthOf, wrapAngle } from '../../geometry/box';
import type { BagView, ScoredBox } from '../../jobs/events';
import { wantsMachineBox } from '../../project/objects';
import { traceBox } from '../canvas/paint';
import { Crop } from '../review/Crop';
import { useSeen, useWatch } from '../runs/watching';
import { currentProject } from '../session';
import { Button, IconButton } from '../ui/Button';
import { Segmented } from '../ui/Choices';
import { select, useWorkspace } from '../workspace';
import type { Draw } from './Drawing';
import { HeatKey, Key } from './Legend';
import { dim, heatColour, outline, strokeEdged, STUDENT } from './paint';
import './watch.css';

const PHASES = { 1: 'learning sizes', 2: 'learning angles', 3: 'turning the proposals' };
const SECOND_VIEW = '#6ee86e';
const STAGES = [
  { value: 'coarse', label: 'Coarse' },
  { value: 'refined', label: 'Refined' },
] as const;

function drawProposals(context: CanvasRenderingContext2D, proposals: ScoredBox[], pixel: number): void {
  const best = max(proposals, ({ score }) => score) || 1;
  for (const { box, score } of proposals.toSorted((a, b) => a.score - b.score)) {
    const share = score / best;
    traceBox(context, box);
    Object.assign(context, {
      strokeStyle: heatColour(share),
      lineWidth: pixel,
      globalAlpha: 0.2 + 0.6 * share,
    }).stroke();
  }
  context.globalAlpha = 1;
}

function drawAxis(context: CanvasRenderingContext2D, box: Box, colour: string, width: number): void {
  context.beginPath();
  for (const side of [-0.75, 0.75]) {
    const { x, y } = fromBoxFrame(box, { x: side * lengthOf(box), y: 0 });
    context.lineTo(x, y);
  }
  strokeEdged(context, colour, width);
}

const degrees = (angle: number) => `${Math.round((wrapAngle(angle) * 180) / Math.PI)}°`;

function Bag({ view, step }: { view: BagView; step: number }) {
  const [stage, setStage] = useState<'coarse' | 'refined'>('coarse');
  const { merged, angles, phase, secondView } = view;
  const object = currentProject().get('object', view.objectId);
  // The frame grows and shrinks only in whole octaves, so that it stands still while the box changes.
  const side = 2 ** Math.ceil(Math.log2(1.6 * lengthOf(merged)));
  const [centre] = useState({ cx: object?.click?.x ?? merged.cx, cy: object?.click?.y ?? merged.cy });

  const draw: Draw = (context, pixel) => {
    dim(context, 0.25);
    drawProposals(context, view[stage], pixel);
    outline(context, merged, '#ffffff', 2 * pixel);
    angles?.forEach((angle, i) => drawAxis(context, { ...merged, angle }, i ? SECOND_VIEW : STUDENT, 1.5 * pixel));
  };

  return (
    <>
      <Crop
        label="The object's bag of proposals"
        imageId={object?.imageId ?? ''}
        frame={{ ...centre, w: side, h: side, angle: 0 }}
        resolution={240}
        draw={draw}
      />
      <Segmented label="Bag" hideLabel options={STAGES} value={stage} onChange={setStage} />
      <p className="small numeric">
        Step {step}, phase {phase} of 3: {PHASES[phase]}
      </p>
      <div className="legend small muted">
        <HeatKey low="Score" high="best" />
        <Key colour="#ffffff" shape="line">
          Merged
        </Key>
        {angles && <Key colour={STUDENT} shape="line">{`${degrees(angles[0])} as it is`}</Key>}
        {angles && <Key colour={SECOND_VIEW} shape="line">{`${degrees(angles[1])} ${secondView}`}</Key>}
      </div>
      <p className="small muted">
        PointOBB scores boxes round the click and merges the best; unlike in the paper, their sizes follow your objects
        and not the image, and your boxes and sure guesses steer the scores.
      </p>
    </>
  );
}

function pickNextObject(): void {
  const { imageId = '', selection } = useWorkspace.getState();
  const objects = currentProject().objectsOn(imageId).filter(wantsMachineBox);
  const next = objects.at((objects.findIndex(({ id }) => selection.has(id)) + 1) % objects.length);
  if (next) select([next.id]);
}

/** PointOBB's bag for the selected object, from the tensors of the running step. */
export function BagCard() {
  const objectId = useWorkspace(({ selection }) => (selection.size === 1 ? [...selection][0] : undefined));
  const seen = useSeen(({ bag }) => (bag?.view.objectId === objectId ? bag : undefined));
  useWatch({ objectId });

  if (!objectId) {
    return (
      <Button className="bag-opener" onPress={pickNextObject}>
        See how a box is chosen
      </Button>
    );
  }
  return (
    <section className="stack floating bag-card" aria-label="How a box is chosen">
      <div className="row">
        <h2 className="grow">How a box is chosen</h2>
        <IconButton icon={ChevronRight} label="Watch the next object" onPress={pickNextObject} />
        <IconButton icon={X} label="Stop watching" onPress={() => select([])} />
      </div>
      {seen ? (
        <Bag key={objectId} {...seen} />
      ) : (
        <p className="small muted">Waiting for a step with this object. Held-out objects are never in one.</p>
      )}
    </section>
  );
}
