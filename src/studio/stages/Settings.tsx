import { BACKENDS, type Effort, EFFORTS, LABEL_METHODS, TRAIN_METHODS } from '../../jobs/options';
import { SETTINGS } from '../../jobs/settings';
import { BackboneChoice } from '../models/BackboneChoice';
import { choose, useChoices } from '../runs/choices';
import { MODEL_OF, type TrainingJob } from '../runs/request';
import { Segmented } from '../ui/Choices';
import { NumberField } from '../ui/NumberField';
import { Disclosure } from '../ui/Section';
import { Select } from '../ui/Select';
import { Switch } from '../ui/Switch';
import { METHODS } from './methods';

const plainOptions = <T extends string>(values: readonly T[]) => values.map((value) => ({ value, label: value }));

function PaperSwitches({ job }: { job: TrainingJob }) {
  const { method, settings } = useChoices((choices) => choices[job]);
  return SETTINGS[method].map((setting) => {
    const { key, about, default: usual, paper } = setting;
    const { [key]: typed = String(usual), ...others } = settings;
    const set = (value: number | boolean) =>
      choose(job, { settings: Number.isNaN(value) ? others : { ...others, [key]: String(value) } });
    return (
      <div key={key}>
        {!('range' in setting) ? (
          <Switch label={key} value={typed === 'true'} onChange={set} />
        ) : (
          <NumberField label={key} min={setting.range[0]} max={setting.range[1]} value={Number(typed)} onChange={set} />
        )}
        <p className="small muted">
          {about}.{paper !== undefined && paper !== usual && ` The paper has ${String(paper)}.`}
        </p>
      </div>
    );
  });
}

export function MethodChoice({ job }: { job: TrainingJob }) {
  const method = useChoices((choices) => choices[job].method);
  const Choice = job === 'label' ? Segmented : Select;
  const options = (job === 'label' ? LABEL_METHODS : TRAIN_METHODS).map((value) => ({
    value,
    label: METHODS[value].title,
  }));
  return (
    <>
      <Choice
        label="Method"
        options={options}
        value={method}
        onChange={(method) => choose(job, { method, settings: {}, backbone: undefined })}
      />
      <p className="small muted">{METHODS[method].about}.</p>
    </>
  );
}

/** What sits one level down. */
export function Settings({ job }: { job: TrainingJob }) {
  const backend = useChoices((choices) => choices.backend);
  const { effort, steps, seed, goOn } = useChoices((choices) => choices[job]);
  return (
    <Disclosure title="Settings">
      {job === 'train' && <MethodChoice job={job} />}
      <BackboneChoice job={job} />
      <Segmented
        label="Effort"
        options={plainOptions(Object.keys(EFFORTS) as Effort[])}
        value={effort}
        onChange={(effort) => choose(job, { effort })}
      />
      <div className="row settings-pair">
        <NumberField
          label="Steps"
          placeholder="by effort"
          min={1}
          step={1}
          value={steps ?? NaN}
          onChange={(steps) => choose(job, { steps: steps || undefined })}
        />
        <NumberField label="Seed" min={0} step={1} value={seed} onChange={(seed) => choose(job, { seed: seed || 0 })} />
      </div>
      <Select
        label="Backend"
        options={plainOptions(BACKENDS.filter((name) => name !== 'tensorflow'))}
        value={backend}
        onChange={(backend) => useChoices.setState({ backend })}
      />
      <Switch
        label={`Go on from the ${MODEL_OF[job]} in use`}
        value={goOn}
        onChange={(goOn) => choose(job, { goOn })}
      />
      <Disclosure title="The paper’s switches">
        <PaperSwitches job={job} />
      </Disclosure>
    </Disclosure>
  );
}
