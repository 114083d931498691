import { Ellipsis } from 'lucide-react';
import { useEffect } from 'react';
import { CommandButton, CommandIcon } from '../commands/CommandButton';
import { useCommands } from '../commands/registry';
import { prefetchImage } from '../tiles/draw';
import { drawArea } from '../tools/commands';
import { IconButton } from '../ui/Button';
import { Menu, MenuItem } from '../ui/Menu';
import { formatCount } from '../ui/words';
import { currentImage, useStudioValue } from '../workspace';
import {
  groundInHand,
  IMAGE_COMMANDS,
  neighboursOf,
  nextImage,
  previousImage,
  removeOpenImage,
  toggleFinished,
  toggleHeldOut,
} from './commands';
import './images.css';

function Caption() {
  const image = useStudioValue(currentImage);

  useEffect(() => {
    if (!image) return;
    const { previous, next } = neighboursOf(image);
    for (const neighbour of [previous, next]) if (neighbour) prefetchImage(neighbour);
  }, [image]);

  if (!image) return null;
  return (
    <>
      <h2 className="truncate" title={image.name}>
        {image.name}
      </h2>
      <span className="grow truncate muted small numeric">
        {formatCount(image.width)} × {formatCount(image.height)}
      </span>
    </>
  );
}

/** The open image's name, the way to its neighbours, and whether its ground is finished. */
export function ImageBar() {
  const hasGround = useStudioValue(() => !!groundInHand());
  useCommands('Images', IMAGE_COMMANDS);
  return (
    <div className="row image-bar">
      <CommandIcon command={previousImage} />
      <CommandIcon command={nextImage} />
      <Caption />
      {hasGround ? (
        <>
          <CommandButton command={toggleHeldOut} variant="quiet" />
          <CommandButton command={toggleFinished} />
        </>
      ) : (
        <CommandButton command={drawArea} />
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label="More for this image" />}>
        <MenuItem icon={removeOpenImage.icon} danger onAction={() => removeOpenImage.run()}>
          {removeOpenImage.label}
        </MenuItem>
      </Menu>
    </div>
  );
}
