import { useCallback, useState } from 'react';
import { centreOf } from '../../geometry/box';
import { rectContains } from '../../geometry/rect';
import { type Overlay, useCanvasOverlay } from '../canvas/overlays';
import { useRun } from '../runs/run';
import { currentProject } from '../session';
import { Button } from '../ui/Button';
import { Switch } from '../ui/Switch';
import { swapBoxes, useBefore } from './before';
import { outline } from './paint';

/** More would be too small to compare, and slow to draw. */
const MOST_BOXES = 500;

/** Lays the boxes from before the last learning over the canvas. */
export function BeforeSwitch() {
  const before = useBefore(({ boxes }) => boxes);
  const learning = useRun((run) => run?.job === 'label');
  const [shown, setShown] = useState(false);
  const overlay = useCallback<Overlay>(
    (context, { imageId, zoom, visible }) => {
      if (!shown) return;
      const boxes = currentProject()
        .onImage('object', imageId)
        .flatMap(({ id }) => before.get(id)?.box ?? [])
        .filter((box) => rectContains(visible, centreOf(box)));
      for (const box of boxes.slice(0, MOST_BOXES)) outline(context, box, '#ffffff', 1 / zoom);
    },
    [before, shown],
  );
  useCanvasOverlay(overlay);
  if (!before.size) return null;
  return (
    <>
      <Switch label="Show the boxes from before, in white" value={shown} onChange={setShown} />
      {shown && !learning && <Button onPress={swapBoxes}>Use the white ones instead</Button>}
    </>
  );
}
