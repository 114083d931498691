import { useCommands } from '../commands/registry';
import { ImageBar } from '../images/ImageBar';
import { SELECTION_COMMANDS } from '../selection/commands';
import { useProjectValue } from '../session';
import { ImageStatus } from '../tiles/ImageStatus';
import { ToolRail } from '../tools/ToolRail';
import { useWorkspace } from '../workspace';
import { Canvas } from './Canvas';
import './canvas.css';
import { Overview } from './Overview';
import { StatusBar } from './StatusBar';

/** The open image, with the tools round it. */
export function Editor() {
  const imageId = useWorkspace((workspace) => workspace.imageId);
  const image = useProjectValue((project) => project.get('image', imageId ?? ''));
  useCommands('Selection', SELECTION_COMMANDS);
  if (!image) return null;
  return (
    <>
      <ImageBar image={image} />
      <div className="canvas-frame">
        <Canvas image={image} />
        <ImageStatus image={image} />
        <ToolRail />
        <Overview image={image} />
      </div>
      <StatusBar image={image} />
    </>
  );
}
