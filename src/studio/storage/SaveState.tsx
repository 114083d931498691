import { useSaving } from './outbox';

export function SaveState() {
  const { waiting, failure } = useSaving();
  return <span data-testid="save-state">{failure ? 'Not saved' : waiting ? 'Saving…' : 'Saved'}</span>;
}
