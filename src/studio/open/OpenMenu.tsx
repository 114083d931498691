import { FolderOpen, Images, Map as MapIcon, Plus } from 'lucide-react';
import { Button } from '../ui/Button';
import { Menu, MenuItem } from '../ui/Menu';
import { Progress } from '../ui/Progress';
import { canPickHandles, pickHandles } from './chosen-files';
import { DropTarget } from './DropTarget';
import { chooseFiles, chooseFolder, FileInputs } from './FileInputs';
import './open.css';
import { openFiles } from './opening';
import { useOpening } from './progress';

/** Always mounted: it also holds the file inputs, the drop target and the progress of opening. */
export function OpenMenu() {
  const opening = useOpening();
  const trigger = (
    <Button variant="quiet" icon={Plus}>
      Open
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem icon={Images} detail="images, labels, zips" onAction={chooseFiles}>
          Files…
        </MenuItem>
        <MenuItem icon={FolderOpen} onAction={chooseFolder}>
          Folder…
        </MenuItem>
        {canPickHandles && (
          <MenuItem icon={MapIcon} detail="not copied" onAction={() => openFiles(pickHandles())}>
            Huge image…
          </MenuItem>
        )}
      </Menu>
      <FileInputs />
      <DropTarget />
      {opening && (
        <div className="floating opening">
          <Progress label={opening.label} value={opening.share} />
        </div>
      )}
    </>
  );
}
