import { sum } from 'd3-array';
import { Check } from 'lucide-react';
import { useMemo, useState } from 'react';
import { ListBox, ListBoxItem, ListLayout, type Selection, Virtualizer } from 'react-aria-components';
import { imageState } from '../../project/ground';
import type { ImageRecord } from '../../project/records';
import { reportFailure } from '../notices';
import { currentProject } from '../session';
import { formatBytes } from '../storage/SpaceUsed';
import { Button } from '../ui/Button';
import { Segmented } from '../ui/Choices';
import { Dialog } from '../ui/Dialog';
import { Switch } from '../ui/Switch';
import { counted } from '../ui/words';
import { closeDialog, whileWorking } from './dialogs';
import { saveArchive } from './save-archive';

const SCOPES = [
  { value: 'all', label: 'Whole project' },
  { value: 'chosen', label: 'Chosen images' },
] as const;

interface ImageChooserProps {
  images: ImageRecord[];
  chosen: Selection;
  onChange: (chosen: Selection) => void;
}

function ImageChooser({ images, chosen, onChange }: ImageChooserProps) {
  return (
    <>
      <Virtualizer layout={ListLayout} layoutOptions={{ rowHeight: 28 }}>
        <ListBox
          className="image-chooser"
          aria-label="Images to include"
          items={images}
          selectionMode="multiple"
          selectedKeys={chosen}
          onSelectionChange={onChange}
        >
          {(image) => (
            <ListBoxItem className="row menu-item" textValue={image.name}>
              <Check aria-hidden />
              <span className="grow truncate">{image.name}</span>
              <span className="muted small">{imageState(currentProject(), image)}</span>
            </ListBoxItem>
          )}
        </ListBox>
      </Virtualizer>
      <p className="muted small">Hold Shift to choose a range.</p>
    </>
  );
}

export function SaveArchiveDialog() {
  const all = useMemo(() => currentProject().images(), []);
  const [scope, setScope] = useState<'all' | 'chosen'>('all');
  const [chosen, setChosen] = useState<Selection>(new Set());
  const [withImageFiles, setWithImageFiles] = useState(true);
  const [withModels, setWithModels] = useState(true);
  const images = scope === 'all' || chosen === 'all' ? all : all.filter(({ id }) => chosen.has(id));
  const save = () => whileWorking('Writing the archive', () => saveArchive({ images, withImageFiles, withModels }));
  return (
    <Dialog
      title="Save an archive"
      onClose={closeDialog}
      actions={
        <Button
          variant="primary"
          isDisabled={scope === 'chosen' && !images.length}
          onPress={() => void save().catch(reportFailure)}
        >
          Save {counted(images.length, 'image')}
        </Button>
      }
    >
      <p className="muted">
        One file to keep as a backup, open on another machine, or hand to a colleague, whose work can be merged back.
      </p>
      <Segmented label="What to save" hideLabel options={SCOPES} value={scope} onChange={setScope} />
      {scope === 'chosen' && <ImageChooser images={all} chosen={chosen} onChange={setChosen} />}
      <Switch
        label={`Include the image files (${formatBytes(sum(images, ({ bytes }) => bytes))})`}
        value={withImageFiles}
        onChange={setWithImageFiles}
      />
      <Switch label="Include trained models" value={withModels} onChange={setWithModels} />
    </Dialog>
  );
}
