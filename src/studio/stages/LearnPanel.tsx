import { EarlierRuns } from '../results/EarlierRuns';
import { useModels } from '../runs/models';
import { useRun } from '../runs/run';
import { Disclosure, Section } from '../ui/Section';
import { counted } from '../ui/words';
import { BeforeSwitch } from '../watch/BeforeSwitch';
import { EveryLoss } from '../watch/Curves';
import { unreviewed } from './census';
import { LastRun } from './LastRun';
import { NextStage } from './NextStage';
import { RunMonitor } from './RunMonitor';
import { MethodChoice, Settings } from './Settings';
import { StartTraining } from './StartTraining';
import { useCensus } from './use-census';

function Losses() {
  const labeller = useModels((models) => models.labeller);
  const trace = useRun((run) => (run?.job === 'label' ? run.trace : undefined)) ?? labeller;
  return (
    trace && (
      <Disclosure title="Every loss">
        <EveryLoss trace={trace} />
      </Disclosure>
    )
  );
}

export function LearnPanel() {
  const census = useCensus();
  const labeller = useModels((models) => models.labeller);
  const learning = useRun((run) => run?.job === 'label');
  if (learning) {
    return (
      <Section title="Learning boxes">
        <RunMonitor />
        <BeforeSwitch />
        <Losses />
      </Section>
    );
  }
  return (
    <>
      {labeller && <NextStage stage="review" primary />}
      <Section title="Learn the boxes">
        <p className="muted">
          {labeller
            ? 'New clicks now get their boxes from what was learnt. Learn again'
            : 'Pinbox studies your objects'}{' '}
          to tighten {counted(unreviewed(census), 'machine box', 'machine boxes')}. Boxes that you drew or accepted
          never change.
        </p>
        <MethodChoice job="label" />
        <StartTraining job="label" label={labeller ? 'Learn again' : 'Learn boxes'} primary={!labeller} />
        <Settings job="label" />
      </Section>
      {labeller && (
        <Section title="Labeller in use">
          <BeforeSwitch />
          <LastRun run={labeller} />
          <Losses />
          <Disclosure title="Earlier runs">
            <EarlierRuns kind="labeller" />
          </Disclosure>
        </Section>
      )}
    </>
  );
}
