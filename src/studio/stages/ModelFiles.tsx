import { FolderOpen, Save } from 'lucide-react';
import { FileTrigger } from 'react-aria-components';
import { InputError } from '../../host/input-error';
import { download } from '../download';
import { notify, reportFailure } from '../notices';
import { loadModel, useModels } from '../runs/models';
import { Button } from '../ui/Button';

/** Pinbox's models take a few megabytes. A file past this is something else, and is not read into memory. */
const MAX_MODEL_BYTES = 2 ** 29;

async function load(file: File): Promise<void> {
  if (file.size > MAX_MODEL_BYTES) throw new InputError('is too large to be a Pinbox model.', { file: file.name });
  const { kind, classNames } = await loadModel(new Uint8Array(await file.arrayBuffer()), file.name);
  notify({ tone: 'info', text: `${file.name} is now the ${kind} in use. It knows: ${classNames.join(', ')}.` });
}

export function ModelFiles() {
  const detector = useModels((models) => models.detector);
  return (
    <div className="row run-controls">
      {detector && (
        <Button icon={Save} onPress={() => download('detector.pinbox', new Blob([detector.bytes]))}>
          Save model
        </Button>
      )}
      <FileTrigger onSelect={(files) => files?.[0] && void load(files[0]).catch(reportFailure)}>
        <Button icon={FolderOpen}>Load model</Button>
      </FileTrigger>
    </div>
  );
}
