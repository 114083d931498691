import { Dialog } from '../ui/Dialog';
import { Progress } from '../ui/Progress';
import { useImport } from './import-labels';
import { ImportQuestions } from './ImportQuestions';

/** Always mounted, and open while labels are being imported. */
export function ImportDialog() {
  const state = useImport();
  if (!state) return null;
  if (state.step === 'asking') return <ImportQuestions {...state} />;
  return (
    <Dialog title="Import labels" onClose={state.cancel}>
      <Progress label={state.step === 'reading' ? 'Reading labels' : 'Adding them to the project'} />
    </Dialog>
  );
}
