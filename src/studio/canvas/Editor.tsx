import type { ReactNode } from 'react';
import type { ImageRecord } from '../../project/records';
import { useCommands } from '../commands/registry';
import { ImageBar } from '../images/ImageBar';
import { SELECTION_COMMANDS } from '../selection/commands';
import { ImageStatus } from '../tiles/ImageStatus';
import { ToolRail } from '../tools/ToolRail';
import { currentImage, useStudioValue } from '../workspace';
import { Canvas } from './Canvas';
import './canvas.css';
import { Overview } from './Overview';
import { StatusBar } from './StatusBar';

function OpenImage({ children }: { children: (image: ImageRecord) => ReactNode }) {
  const image = useStudioValue(currentImage);
  return image && children(image);
}

/** The open image, with the tools round it. Only what shows the image renders again when another is opened. */
export function Editor() {
  useCommands('Selection', SELECTION_COMMANDS);
  return (
    <>
      <ImageBar />
      <div className="canvas-frame">
        <OpenImage>
          {(image) => (
            <>
              <Canvas image={image} />
              <ImageStatus image={image} />
              <Overview image={image} />
            </>
          )}
        </OpenImage>
        <ToolRail />
      </div>
      <OpenImage>{(image) => <StatusBar image={image} />}</OpenImage>
    </>
  );
}
