import { currentProject } from '../session';
import { Note } from '../ui/Note';
import { Section } from '../ui/Section';
import { counted } from '../ui/words';
import { unreviewed } from './census';
import { FinishNext } from './FinishNext';
import { NextStage } from './NextStage';
import { useCensus } from './use-census';

export function ClickPanel() {
  const census = useCensus();
  const { classes, objects, boxless, finished, heldOut } = census;
  return (
    <>
      <Section title="Click each object once">
        <p className="muted">
          Click near its middle, and a first guess of its box appears. Once every object on an image is marked, set it
          to Finished. On a large one, mark a part and draw a finished area round it (G).
        </p>
        {!classes && <Note>Add a class below first, such as “car”.</Note>}
        {objects > 0 && (
          <p className="numeric" role="status">
            {counted(objects, 'object')},{' '}
            {currentProject().count('area')
              ? counted(finished + heldOut, 'finished area or image', 'finished areas or images')
              : counted(finished + heldOut, 'finished image')}
            .{boxless > 1 && <span className="muted"> Guessing {counted(boxless, 'box', 'boxes')}…</span>}
          </p>
        )}
      </Section>
      {objects > 0 && <NextStage stage={unreviewed(census) ? 'learn' : 'train'} primary />}
      <FinishNext />
    </>
  );
}
