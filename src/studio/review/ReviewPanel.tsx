import { min, sum } from 'd3-array';
import { setMinScores } from '../runs/min-scores';
import { useModels } from '../runs/models';
import { currentProject } from '../session';
import { NextStage } from '../stages/NextStage';
import { StartTraining } from '../stages/StartTraining';
import { useCensus } from '../stages/use-census';
import { Radios } from '../ui/Choices';
import { Section } from '../ui/Section';
import { Select } from '../ui/Select';
import { Slider } from '../ui/Slider';
import { counted, formatCount } from '../ui/words';
import { useWorkspace } from '../workspace';
import type { Pile } from './queue';
import { useSheet } from './sheet';
import { usePileSizes } from './use-pile-sizes';

const PILES: { pile: Pile; name: string; about: string }[] = [
  {
    pile: 'boxes',
    name: 'Machine boxes',
    about: 'Rejecting one deletes its object. Each fix becomes an example to learn from.',
  },
  {
    pile: 'suggestions',
    name: 'Suggestions',
    about: 'What the detector found that you have not labelled. A rejected one never returns.',
  },
  {
    pile: 'disputes',
    name: 'Disputed labels',
    about: 'Missed, wrong class, loose or doubled. Accept takes the detector’s view (dashed); Reject keeps yours.',
  },
];

const ALL_CLASSES = 'all';

function ScoreSlider({ classIds }: { classIds: string[] }) {
  const minScores = useWorkspace((workspace) => workspace.minScores);
  const set = (score: number) => setMinScores(new Map([...minScores, ...classIds.map((id) => [id, score] as const)]));
  const value = min(classIds, (id) => minScores.get(id) ?? 0) ?? 0;
  return (
    <Slider
      label="Lowest score"
      min={0}
      max={1}
      step={0.01}
      formatOptions={{ style: 'percent' }}
      value={value}
      onChange={set}
    />
  );
}

export function ReviewPanel() {
  const pile = useSheet((sheet) => sheet.pile);
  const classId = useSheet((sheet) => sheet.classId);
  const census = useCensus();
  const hasLabeller = useModels(({ labeller }) => !!labeller);
  const sizes = usePileSizes();
  const classes = currentProject().classes();
  return (
    <>
      <Section title="Review, most doubtful first">
        <Radios
          label="What to review"
          hideLabel
          options={PILES.map(({ pile, name }) => ({
            value: pile,
            label: `${name} (${formatCount(sum(sizes[pile]?.values() ?? []))})`,
          }))}
          value={pile}
          onChange={(pile) => useSheet.setState({ pile })}
        />
        <p className="small muted">{PILES.find((other) => other.pile === pile)?.about}</p>
        <Select
          label="Class"
          options={[
            { value: ALL_CLASSES, label: 'All classes' },
            ...classes.map(({ id, name }) => ({
              value: id,
              label: `${name} (${formatCount(sizes[pile]?.get(id) ?? 0)})`,
            })),
          ]}
          value={classId ?? ALL_CLASSES}
          onChange={(id) => useSheet.setState({ classId: id === ALL_CLASSES ? undefined : id })}
        />
        {pile !== 'boxes' && <ScoreSlider classIds={classId ? [classId] : classes.map(({ id }) => id)} />}
        <p className="small muted">
          Number keys change the class:{' '}
          {classes
            .slice(0, 9)
            .map(({ name }, i) => `${i + 1}\u00a0${name}`)
            .join(', ')}
          .
        </p>
      </Section>
      {pile === 'boxes' && (
        <Section title="Use your fixes">
          <p className="muted">
            {counted(census.drawn, 'box', 'boxes')} drawn or fixed, {formatCount(census.accepted)} accepted.
          </p>
          <StartTraining job="label" label={hasLabeller ? 'Learn again' : 'Learn boxes'} />
        </Section>
      )}
      <NextStage stage="train" />
      {pile !== 'boxes' && <NextStage stage="export" />}
    </>
  );
}
