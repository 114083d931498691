import { Download } from 'lucide-react';
import { useState } from 'react';
import { countError, countIn, countsTable, type Region, regionsOf } from '../../formats/export/counts';
import { download } from '../download';
import { useModels } from '../runs/models';
import { currentProject } from '../session';
import { useCensus } from '../stages/use-census';
import { IconButton } from '../ui/Button';
import { Swatch } from '../ui/Note';
import { Section } from '../ui/Section';
import { Select } from '../ui/Select';
import { formatCount } from '../ui/words';
import { useWorkspace } from '../workspace';
import './export.css';

const EVERYWHERE = 'All images';
const THIS_IMAGE = 'This image';

const signedPercent = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'exceptZero' });

export function Counts() {
  const project = currentProject();
  // Counting walks every object, so it is done again only when the census is, once edits pause.
  useCensus();
  const imageId = useWorkspace((workspace) => workspace.imageId);
  const minScores = useWorkspace((workspace) => workspace.minScores);
  const scores = useModels(({ detector }) => detector?.scores);
  const [chosen, setChosen] = useState(EVERYWHERE);
  const classes = project.classes();

  const image = project.get('image', imageId ?? '');
  const places = new Map<string, Region[]>([
    [EVERYWHERE, project.all('image').map((image) => ({ image }))],
    ...(image ? regionsOf(project, image) : []).map(
      (region) => [region.area?.name ?? THIS_IMAGE, [region]] satisfies [string, Region[]],
    ),
  ]);
  const place = places.has(chosen) ? chosen : EVERYWHERE;
  const counts = countIn(project, places.get(place) ?? [], minScores);
  const curves = new Map(
    scores?.classes.filter(({ objects }) => objects).map(({ className, curve }) => [className, curve]),
  );
  const errors = new Map(
    classes.map(({ id, name }) => {
      const curve = curves.get(name);
      return [id, curve && countError(curve, minScores.get(id) ?? 0)];
    }),
  );
  const save = () => download('counts.csv', new Blob([countsTable(project, minScores, errors)], { type: 'text/csv' }));

  if (!classes.length) return null;
  return (
    <Section title="Counts" actions={<IconButton icon={Download} label="Download counts" onPress={save} />}>
      <Select
        label="Count in"
        hideLabel
        value={place}
        onChange={setChosen}
        options={[...places.keys()].map((value) => ({ value, label: value }))}
      />
      <table className="table small">
        <thead>
          <tr>
            <th>Class</th>
            <th>Confirmed</th>
            <th>Suggested</th>
            {scores && <th>Error</th>}
          </tr>
        </thead>
        <tbody>
          {classes.map(({ id, name, colour }) => {
            const error = errors.get(id);
            return (
              <tr key={id}>
                <td className="export-class truncate" title={name}>
                  <Swatch colour={colour} /> {name}
                </td>
                <td>{formatCount(counts.get(id)?.confirmed ?? 0)}</td>
                <td>{formatCount(counts.get(id)?.suggested ?? 0)}</td>
                {scores && <td>{error === undefined ? '–' : signedPercent.format(error)}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
      {[...counts.values()].some(({ suggested }) => suggested) && (
        <p className="muted small">
          Suggested counts only the ground that was searched, and follows the lowest score set in Review.
          {!scores && ' To learn how far off it is, hold out some finished ground and train again.'}
        </p>
      )}
      {scores && (
        <p className="muted small">
          Error is how far the detector’s count was off on held-out ground, at today’s threshold.
        </p>
      )}
    </Section>
  );
}
