import { Download } from 'lucide-react';
import { download } from '../download';
import { reportFailure } from '../notices';
import { type Model, useModels } from '../runs/models';
import { Button } from '../ui/Button';
import { Section } from '../ui/Section';

async function save({ bytes }: Model): Promise<void> {
  const { exportModel } = await import('../../jobs/export-model');
  download('detector.onnx', new Blob([exportModel(bytes, 'The detector')]));
}

export function OnnxExport() {
  const detector = useModels((models) => models.detector);
  return (
    <Section title="The detector, for other programs">
      <p className="muted">
        {detector
          ? 'One file for ONNX Runtime or Ultralytics. It takes plain RGB at the resolution you trained on.'
          : 'Train or load a detector first.'}
      </p>
      <Button
        icon={Download}
        isDisabled={!detector}
        onPress={() => detector && void save(detector).catch(reportFailure)}
      >
        Export ONNX
      </Button>
    </Section>
  );
}
