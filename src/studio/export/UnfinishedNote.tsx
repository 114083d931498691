import { finishableImages } from '../../project/ground';
import { finishGround } from '../images/finishing';
import { useProject } from '../session';
import { Button } from '../ui/Button';
import { Note } from '../ui/Note';
import { counted } from '../ui/words';

/** Offers to finish the images that a training set would leave out although they have objects. */
export function UnfinishedNote() {
  const [project] = useProject('image', 'class', 'area');
  const started = finishableImages(project);
  if (!started.length) return null;
  return (
    <Note tone="warn">
      <span>
        A training set leaves out {counted(started.length, 'unfinished image')} with labels. Is every object marked
        there?
      </span>
      <Button onPress={() => finishGround(started)}>Yes, mark as finished</Button>
    </Note>
  );
}
