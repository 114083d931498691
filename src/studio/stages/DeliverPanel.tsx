import { Counts } from '../export/Counts';
import { ExportPanel } from '../export/ExportPanel';
import { OnnxExport } from '../models/OnnxExport';
import { Section } from '../ui/Section';
import { ModelFiles } from './ModelFiles';

export function DeliverPanel() {
  return (
    <>
      <ExportPanel />
      <OnnxExport />
      <Counts />
      <Section title="The model’s own file">
        <ModelFiles />
      </Section>
    </>
  );
}
