import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { counted } from '../ui/words';
import { cancelFinishing, settleAndFinish, useFinishing } from './finishing';

export function FinishDialog() {
  const { question } = useFinishing();
  if (!question) return null;
  const verb = question.move ? 'move' : 'finish';
  const actions = (
    <>
      <Button onPress={cancelFinishing}>Cancel</Button>
      <Button onPress={() => settleAndFinish(question, 'reject')}>Reject and {verb}</Button>
      <Button variant="primary" autoFocus onPress={() => settleAndFinish(question, 'accept')}>
        Accept and {verb}
      </Button>
    </>
  );
  const images = new Set(question.suggestions.map(({ imageId }) => imageId));
  const where = question.grounds.length > 1 ? `on ${counted(images.size, 'image')}` : 'here';
  const title = `${counted(question.suggestions.length, 'suggestion is', 'suggestions are')} still open ${where}`;
  return (
    <Dialog title={title} onClose={cancelFinishing} actions={actions}>
      <p>
        A suggestion is not a label until it is accepted, and all that is unmarked on finished ground is background.
      </p>
    </Dialog>
  );
}
