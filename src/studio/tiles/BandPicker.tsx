import { range } from 'd3-array';
import { Layers } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Bands } from '../../imagery/imagery';
import { probeImage } from '../../imagery/probe';
import type { BandChoice } from '../../imagery/raster';
import { updated } from '../../project/edit';
import type { ImageRecord } from '../../project/records';
import { blobSource } from '../host';
import { reportFailure } from '../notices';
import { commit, currentProject } from '../session';
import { imageFile } from '../storage/storage';
import { Button } from '../ui/Button';
import { Popover } from '../ui/Popover';
import { Select } from '../ui/Select';

const CHANNELS = ['Red', 'Green', 'Blue'];

/** Undefined also for a file that cannot be read, which the canvas reports. */
const choiceOf = ({ id, name }: Pick<ImageRecord, 'id' | 'name'>): Promise<BandChoice | undefined> =>
  imageFile(id)
    .then(async (file) => (await probeImage(blobSource(name, file))).bandChoice)
    .catch(() => undefined);

/** A detector should see the same bands everywhere, so one choice can go to every image with as many bands. */
async function chooseEverywhere(bands: Bands, count: number): Promise<void> {
  const project = currentProject();
  const alike = new Set<string>();
  for (const image of project.images()) if ((await choiceOf(image))?.count === count) alike.add(image.id);
  if (project !== currentProject()) return;
  commit(project.images().flatMap((image) => (alike.has(image.id) ? updated(image, { bands: [...bands] }) : [])));
}

export default function BandPicker({ image }: { image: ImageRecord }) {
  const { id, name } = image;
  const [choice, setChoice] = useState<BandChoice>();
  useEffect(() => void choiceOf({ id, name }).then(setChoice), [id, name]);
  if (!choice) return null;

  const bands = image.bands ?? choice.usual;
  const options = range(choice.count).map((band) => ({ value: String(band), label: `Band ${band + 1}` }));
  const choose = (channel: number, band: number) => {
    const [red, green, blue] = bands.with(channel, band);
    commit([updated(image, { bands: [red, green, blue] })]);
  };
  const trigger = (
    <Button variant="quiet" icon={Layers}>
      Bands {bands.map((band) => band + 1).join(' ')}
    </Button>
  );
  return (
    <Popover trigger={trigger} label="Bands" placement="top">
      {CHANNELS.map((label, channel) => (
        <Select
          key={label}
          label={label}
          options={options}
          value={String(bands[channel])}
          onChange={(band) => choose(channel, Number(band))}
        />
      ))}
      <p className="muted small">The models see these bands too.</p>
      <Button onPress={() => void chooseEverywhere(bands, choice.count).catch(reportFailure)}>
        Use for all images with {choice.count} bands
      </Button>
    </Popover>
  );
}
