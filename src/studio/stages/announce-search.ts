/** The notice that a search has ended. It goes when the user moves on, since its count would soon be stale. */
import { forEachProject } from '../each-project';
import { dismiss, type Notice, notify } from '../notices';
import { queueOf, useSheet } from '../review/sheet';
import { counted } from '../ui/words';
import { useWorkspace } from '../workspace';

let shown: Notice | undefined;

function withdraw(): void {
  if (shown) dismiss(shown);
  shown = undefined;
}

forEachProject(withdraw);
useWorkspace.subscribe(({ stage }, before) => stage !== before.stage && withdraw());

function review(): void {
  useSheet.setState({ pile: 'suggestions', classId: undefined });
  useWorkspace.setState({ stage: 'review' });
}

export function announceSearch(): void {
  withdraw();
  const count = queueOf('suggestions').length;
  const text = `Detection is done: ${counted(count, 'suggestion')} to review.`;
  shown = { tone: 'info', text, action: count ? { label: 'Review them', run: review } : undefined };
  notify(shown);
}
