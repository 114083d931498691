import { Download } from 'lucide-react';
import { DEFAULT_TILE_SIDE } from '../../formats/export/pages';
import type { Writer } from '../../formats/format';
import { FORMAT_IDS, WRITERS } from '../../formats/table';
import { NoteList } from '../import/NoteList';
import { useProject, useProjectValue } from '../session';
import { Button } from '../ui/Button';
import { Radios } from '../ui/Choices';
import { Note } from '../ui/Note';
import { Progress } from '../ui/Progress';
import { Section } from '../ui/Section';
import { Select } from '../ui/Select';
import { Switch } from '../ui/Switch';
import { formatCount } from '../ui/words';
import { choose, type ExportChoice, runExport, stopExport, useExporting } from './exporting';
import { UnfinishedNote } from './UnfinishedNote';

const FORMAT_OPTIONS = FORMAT_IDS.map((value) => ({ value, label: WRITERS[value].title, about: WRITERS[value].about }));

function scopeOptions({ pictureFolder, marksSuggestions }: Writer, hasSuggestions: boolean) {
  const about = marksSuggestions
    ? 'Every object, and the suggestions above the threshold.'
    : 'Every object that has been marked or accepted.';
  return [
    ...(pictureFolder ? [] : [{ value: 'labels', label: 'All labels', about } as const]),
    { value: 'training set', label: 'Training set', about: 'Finished ground alone, in splits.' } as const,
    ...(hasSuggestions
      ? [{ value: 'detections', label: 'Detections', about: 'The suggestions above the threshold alone.' } as const]
      : []),
  ];
}

function Outcome() {
  const outcome = useExporting((state) => state.outcome);
  return (
    <div className="stack" role="status">
      {outcome && 'failure' in outcome && <Note tone="error">{outcome.failure}</Note>}
      {outcome && 'report' in outcome && (
        <>
          <Note tone="good">{outcome.report.summary}</Note>
          <NoteList notes={outcome.report.notes} />
        </>
      )}
    </div>
  );
}

export function ExportPanel() {
  const { choice, share } = useExporting();
  const writer: Writer = WRITERS[choice.format];
  const hasSuggestions = useProjectValue((project) => project.count('suggestion') > 0);
  const [project] = useProject('image');
  const canTile =
    !writer.needsMap && project.all('image').some(({ width, height }) => Math.max(width, height) > DEFAULT_TILE_SIDE);
  const scopes = scopeOptions(writer, hasSuggestions);
  const settled: ExportChoice = {
    ...choice,
    scope: (scopes.find(({ value }) => value === choice.scope) ?? scopes[0]).value,
    tileSide: canTile ? choice.tileSide : undefined,
  };

  return (
    <Section title="Export labels">
      <Select label="Format" value={choice.format} onChange={(format) => choose({ format })} options={FORMAT_OPTIONS} />
      <Radios label="What to export" value={settled.scope} onChange={(scope) => choose({ scope })} options={scopes} />
      {canTile && (
        <Switch
          label={`Cut into tiles of ${formatCount(DEFAULT_TILE_SIDE)} px`}
          value={!!choice.tileSide}
          onChange={(on) => choose({ tileSide: on ? DEFAULT_TILE_SIDE : undefined })}
        />
      )}
      {writer.needsMap && (
        <Switch
          label={'In the raster’s own system, not WGS\u00a084'}
          value={!!choice.ownCrs}
          onChange={(ownCrs) => choose({ ownCrs })}
        />
      )}
      {settled.scope === 'training set' && <UnfinishedNote />}
      {share === undefined ? (
        <Button variant="primary" icon={Download} onPress={() => void runExport(settled)}>
          Download {writer.title}
        </Button>
      ) : (
        <>
          <Progress label="Writing the zip" value={share || undefined} />
          <Button onPress={stopExport}>Stop</Button>
        </>
      )}
      <Outcome />
    </Section>
  );
}
