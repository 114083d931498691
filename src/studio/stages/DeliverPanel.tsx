import { ExportPanel } from '../export/ExportPanel';
import { Section } from '../ui/Section';
import { ModelFiles } from './ModelFiles';

export function DeliverPanel() {
  return (
    <>
      <ExportPanel />
      <Section title="The model’s own file">
        <ModelFiles />
      </Section>
    </>
  );
}
