import { type KeyboardEvent, type PointerEvent, useEffect, useRef, useState } from 'react';
import { type Box, cornersOf, fromBoxFrame } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { currentProject } from '../session';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Keys } from '../ui/Keys';
import { Select } from '../ui/Select';
import type { Draw } from '../watch/Drawing';
import { outline, strokeEdged, traceDisc } from '../watch/paint';
import { Crop, frameAround } from './Crop';
import { afterDrag, afterKey } from './fixing';
import type { Entry } from './queue';
import { saveFix, useSheet } from './sheet';
import { standingOf } from './verdicts';

/** In CSS pixels. */
const PICTURE = { width: 480, height: 340 };
const GRIP = 10;

const close = () => useSheet.setState({ fixing: undefined });

/** One crop enlarged, to mend its box without leaving the sheet. */
export function FixDialog({ entry }: { entry: Entry }) {
  const [start] = useState(() => standingOf(currentProject(), entry));
  const frame = frameAround(start.box, PICTURE, 0.45);
  const [box, setBox] = useState(start.box);
  const [classId, setClassId] = useState(start.classId);
  const drag = useRef<{ box: Box; from: Point }>(undefined);
  const pad = useRef<HTMLDivElement>(null);
  useEffect(() => pad.current?.focus(), []);

  const project = currentProject();
  const save = () => saveFix(entry, box, classId);

  function onKeyDown(event: KeyboardEvent) {
    const next = afterKey(box, frame, event.key, event.shiftKey);
    if (next) setBox(next);
    else if (event.key === 'Enter') save();
    else return;
    event.preventDefault();
  }

  function onPointer(event: PointerEvent) {
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    const pixel = frame.w / width;
    const at = fromBoxFrame(frame, {
      x: (event.clientX - left) * pixel - frame.w / 2,
      y: (event.clientY - top) * pixel - frame.h / 2,
    });
    if (event.type === 'pointerdown') {
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = { box, from: at };
    } else if (drag.current) setBox(afterDrag(drag.current.box, drag.current.from, at, GRIP * pixel));
  }

  const draw: Draw = (context, pixel) => {
    outline(context, box, project.get('class', classId)?.colour ?? '#ffffff', 1.5 * pixel);
    for (const corner of cornersOf(box)) {
      traceDisc(context, corner, 3 * pixel);
      strokeEdged(context, '#ffffff', 2 * pixel);
    }
  };

  const classes = project.classes().map(({ id, name }) => ({ value: id, label: name }));
  const actions = (
    <>
      <Select label="Class" hideLabel options={classes} value={classId} onChange={setClassId} />
      <span className="grow" />
      <Button onPress={close}>Cancel</Button>
      <Button variant="primary" onPress={save}>
        Keep this box
      </Button>
    </>
  );
  return (
    <Dialog title="Fix the box" onClose={close} actions={actions}>
      <div
        ref={pad}
        className="fix-pad"
        role="application"
        aria-label="The box"
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onLostPointerCapture={() => (drag.current = undefined)}
      >
        <Crop label="Enlarged crop" imageId={entry.imageId} frame={frame} resolution={PICTURE.width} draw={draw} />
      </div>
      <p className="small muted">
        Drag a side to resize, inside to move, outside to turn. Arrows move, and resize with <Keys binding="Shift" />;{' '}
        <Keys binding="q" /> <Keys binding="e" /> turn; <Keys binding="Enter" /> keeps.
      </p>
    </Dialog>
  );
}
