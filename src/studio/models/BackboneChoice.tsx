import { FolderOpen } from 'lucide-react';
import { FileTrigger } from 'react-aria-components';
import { InputError } from '../../host/input-error';
import { BACKBONE_NAMES, backboneAddress, type BackboneName, BACKBONES, labelMethodsThat } from '../../jobs/options';
import { reportFailure } from '../notices';
import { choose, useChoices } from '../runs/choices';
import type { TrainingJob } from '../runs/request';
import { Button } from '../ui/Button';
import { Select } from '../ui/Select';

/** A file this many times the published size is something else, and is not read into memory. */
const SIZE_SLACK = 2;

const OPTIONS: { value: BackboneName | 'own'; label: string; about: string }[] = [
  { value: 'own', label: 'Pinbox’s own', about: 'Learnt from your images, with no download' },
  ...BACKBONE_NAMES.map((value) => ({
    value,
    label: BACKBONES[value].title,
    about: `Trained on ImageNet, ${BACKBONES[value].megabytes} MB`,
  })),
];

async function pickFile(job: TrainingJob, name: BackboneName, file: File): Promise<void> {
  const { title, megabytes } = BACKBONES[name];
  if (file.size > SIZE_SLACK * megabytes * 1e6)
    throw new InputError(`is too large to be ${title}.`, { file: file.name });
  const { readBackbone } = await import('../../jobs/backbone');
  choose(job, { backbone: readBackbone(name, new Uint8Array(await file.arrayBuffer()), file.name) });
}

function Source({ job, name }: { job: TrainingJob; name: BackboneName }) {
  return (
    <>
      <p className="small muted">
        Downloaded once from huggingface.co when learning starts. Your images stay here. With no network, bring{' '}
        <a href={backboneAddress(name)} target="_blank" rel="noreferrer">
          its file
        </a>
        .
      </p>
      <FileTrigger onSelect={(files) => files?.[0] && void pickFile(job, name, files[0]).catch(reportFailure)}>
        <Button icon={FolderOpen}>Choose the backbone’s file</Button>
      </FileTrigger>
    </>
  );
}

export function BackboneChoice({ job }: { job: TrainingJob }) {
  const { method, backbone } = useChoices((choices) => choices[job]);
  if (job === 'label' && !labelMethodsThat('takesBackbone').includes(method)) return null;
  return (
    <>
      <Select
        label="Backbone"
        options={OPTIONS}
        value={backbone?.name ?? 'own'}
        onChange={(name) => choose(job, { backbone: name === 'own' ? undefined : { name } })}
      />
      {backbone?.values && <p className="small muted">Read from your file. Nothing will be downloaded.</p>}
      {backbone && !backbone.values && <Source job={job} name={backbone.name} />}
    </>
  );
}
