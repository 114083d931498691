import { useState } from 'react';
import type { Answers } from '../../formats/import/apply';
import type { Preview } from '../../formats/import/preview';
import { Button } from '../ui/Button';
import { Radios } from '../ui/Choices';
import { Dialog } from '../ui/Dialog';
import { counted } from '../ui/words';
import { ImportFindings, shortList } from './ImportFindings';

interface Props {
  preview: Preview;
  answer: (answers: Answers) => void;
  cancel: () => void;
}

const UPRIGHT_OPTIONS = [
  { value: 'final', label: 'Final', about: 'Keep them as they are.' },
  { value: 'hints', label: 'Hints', about: 'Learn boxes finds the turned box inside each one.' },
] as const;

export function ImportQuestions({ preview, answer, cancel }: Props) {
  const { finishable, groundIsKnown, allClasses, found } = preview;
  const asksFinished = finishable > 0 && !groundIsKnown;
  // No answer is given beforehand: a wrong yes teaches the detector that real objects are background.
  const [finish, setFinish] = useState<Answers['finish'] | undefined>(asksFinished ? undefined : 'as exported');
  const [uprightAreHints, setHints] = useState(!!preview.uprightAreHints);
  const usable = found.images > 0;

  const actions = (
    <>
      <Button onPress={cancel}>{usable ? 'Cancel' : 'Close'}</Button>
      {usable && (
        <Button variant="primary" isDisabled={!finish} onPress={() => finish && answer({ finish, uprightAreHints })}>
          Import
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="Import labels" onClose={cancel} actions={actions} wide>
      <ImportFindings preview={preview} />
      {asksFinished && (
        <Radios
          label={`Is every object marked in ${finishable === 1 ? 'this image' : `these ${counted(finishable, 'image')}`}?`}
          value={finish}
          onChange={setFinish}
          options={[
            {
              value: 'labelled',
              label: 'Yes, they are finished',
              about: `For ${shortList(allClasses)}. All that is unmarked trains as background.`,
            },
            {
              value: 'nothing',
              label: 'No, some objects are unmarked',
              about: 'You can mark each image as finished later.',
            },
          ]}
        />
      )}
      {preview.uprightAreHints !== undefined && (
        <Radios
          label="Some boxes are upright. Are they final, or hints?"
          value={uprightAreHints ? 'hints' : 'final'}
          onChange={(value) => setHints(value === 'hints')}
          options={UPRIGHT_OPTIONS}
        />
      )}
    </Dialog>
  );
}
