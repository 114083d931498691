import { useState } from 'react';
import type { Scores } from '../../jobs/events';
import { LEAST_OBJECTS } from '../../jobs/hold-out';
import { useModels } from '../runs/models';
import { Note } from '../ui/Note';
import { Select } from '../ui/Select';
import { formatCount } from '../ui/words';
import { Chart } from '../watch/Chart';
import { EarlierRuns, formatScore, whenEnded } from './EarlierRuns';
import { Mistakes } from './Mistakes';
import './results.css';

const AGAINST = {
  boxes:
    'Measured on held-out ground, against boxes that a person drew: right means an overlap (IoU) of a half or more.',
  clicks:
    'Measured on held-out ground, against clicks only: right means holding an object’s click, which says nothing of how tight the box is.',
};

function ClassTable({ scores, earlier }: { scores: Scores; earlier?: Scores }) {
  const before = new Map(earlier?.classes.map(({ className, ap }) => [className, ap]));
  return (
    <table className="table" aria-label="Average precision per class">
      <thead>
        <tr>
          {['Class', 'Objects', 'Found', 'AP50', ...(earlier ? ['Other run'] : [])].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {scores.classes.map(({ className, objects, found, ap }) => (
          <tr key={className}>
            <th scope="row">{className}</th>
            <td>{formatCount(objects)}</td>
            <td>{formatCount(found)}</td>
            <td>{formatScore(ap)}</td>
            {earlier && <td>{formatScore(before.get(className))}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function PrecisionAndRecall({ classes }: Scores) {
  const [name, setName] = useState<string>();
  const shown = classes.find(({ className }) => className === name) ?? classes.at(0);
  if (!shown) return null;
  return (
    <section className="stack">
      <div className="row results-head">
        <h2 className="grow">Precision against recall</h2>
        <Select
          label="Class"
          hideLabel
          options={classes.map(({ className }) => ({ value: className, label: className }))}
          value={shown.className}
          onChange={setName}
        />
      </div>
      <Chart
        label={`Precision against recall for ${shown.className}`}
        x={shown.curve.map(({ recall }) => recall)}
        y={shown.curve.map(({ precision }) => precision)}
        height={170}
        unitAxes="xy"
      />
      <p className="small muted">Across: the share of objects found. Up: the share of detections that are right.</p>
    </section>
  );
}

function HeldOutScores({ scores }: { scores: Scores }) {
  const { runs, detector } = useModels();
  const others = runs.filter((run) => run.scores && run.id !== detector?.id);
  const [otherId, setOtherId] = useState<string>();
  const other = others.find(({ id }) => id === otherId) ?? others.at(0);
  return (
    <>
      <div className="watch-pair">
        <section className="stack">
          <h2 className="row results-head">
            Held-out mAP50 <span className="results-score numeric">{formatScore(scores.mAP50)}</span>
          </h2>
          <p className="small muted">{AGAINST[scores.against]}</p>
          <ClassTable scores={scores} earlier={other?.scores} />
          {other && (
            <Select
              label="Other run, as scored on the ground held out then"
              options={others.map((run) => ({
                value: run.id,
                label: `${whenEnded(run)}: ${formatScore(run.scores?.mAP50)}`,
              }))}
              value={other.id}
              onChange={setOtherId}
            />
          )}
        </section>
        <PrecisionAndRecall {...scores} />
      </div>
      <Mistakes title="Worst misses" mistakes={scores.misses} />
      <Mistakes title="Worst false alarms" mistakes={scores.falseAlarms} />
    </>
  );
}

export function Results() {
  const detector = useModels((models) => models.detector);
  if (!detector) return <Note>The results appear once a detector is trained.</Note>;
  const why = detector.fileName
    ? 'it was not trained here'
    : `that needs ${LEAST_OBJECTS} objects on ground that is held out for the whole run. Finish more ground, press O to hold it out, and train again`;
  return (
    <>
      {detector.scores ? <HeldOutScores scores={detector.scores} /> : <Note>This detector has no score: {why}.</Note>}
      <section className="stack">
        <h2>Runs</h2>
        <EarlierRuns kind="detector" />
      </section>
    </>
  );
}
