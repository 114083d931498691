import { holdOutForScore } from '../../jobs/hold-out';
import { finishableImages, isFinished } from '../../project/ground';
import { finishGround } from '../images/finishing';
import { useModels } from '../runs/models';
import { useRun } from '../runs/run';
import { currentProject } from '../session';
import { Button } from '../ui/Button';
import { Segmented } from '../ui/Choices';
import { Note } from '../ui/Note';
import { Section } from '../ui/Section';
import { counted, formatCount } from '../ui/words';
import { Detect } from './Detect';
import { LastRun } from './LastRun';
import { ModelFiles } from './ModelFiles';
import { RunMonitor } from './RunMonitor';
import { Settings } from './Settings';
import { StartTraining } from './StartTraining';
import { showTrainingTab, TRAINING_TABS, useTrainingTab } from './training-tab';
import { useCensus } from './use-census';

function TrainingSet() {
  const { finished, heldOut, guessed, learnt } = useCensus();
  const project = currentProject();
  const unlabelled = project.all('image').filter((image) => !image.heldOut && !isFinished(project, image));
  const finishable = finishableImages(project).filter((image) => !image.heldOut);
  const toHoldOut = holdOutForScore(project).length;
  const rows = {
    'Finished, to learn from': finished - toHoldOut,
    'Unlabelled, for the teacher': unlabelled.length,
    [toHoldOut ? 'Will be held out, for a score' : 'Held out, for a score']: heldOut + toHoldOut,
  };
  return (
    <>
      <table className="table" aria-label="Images and areas that training will use">
        <tbody>
          {Object.entries(rows).map(([name, count]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{formatCount(count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {finishable.length > 0 && (
        <Note tone="warn">
          <p>
            {counted(finishable.length, 'image has', 'images have')} labels but may have more objects. Is every object
            marked?
          </p>
          <Button onPress={() => finishGround(finishable)}>Yes, mark as finished</Button>
        </Note>
      )}
      {guessed > learnt && finished > 0 && (
        <Note>Most machine boxes are still first guesses. Learning the boxes first may help.</Note>
      )}
    </>
  );
}

export function TrainPanel() {
  const tab = useTrainingTab();
  const detector = useModels((models) => models.detector);
  const job = useRun((run) => run?.job);
  return (
    <>
      <div className="stage-next">
        <Segmented label="Show" hideLabel options={TRAINING_TABS} value={tab} onChange={showTrainingTab} />
      </div>
      {job === 'train' || job === 'detect' ? (
        <Section title={job === 'train' ? 'Training the detector' : 'Detecting'}>
          <RunMonitor />
        </Section>
      ) : (
        <>
          {detector && <Detect detector={detector} />}
          <Section title="Train a detector">
            <TrainingSet />
            <StartTraining job="train" label={detector ? 'Train again' : 'Train detector'} primary={!detector} />
            <Settings job="train" />
          </Section>
          <Section title={detector ? 'Detector in use' : 'Have a model already?'}>
            <ModelFiles />
            {detector && <LastRun run={detector} />}
          </Section>
        </>
      )}
    </>
  );
}
