import type { ImageRecord } from '../../project/records';
import { soleMark } from '../selection/edits';
import { useProject } from '../session';
import { MapReadout } from '../tiles/MapReadout';
import { TOOL_HINTS } from '../tools/commands';
import { useGesture } from '../tools/gesture';
import { useWorkspace } from '../workspace';
import { toImage } from './camera';
import { useCamera, useView } from './view';

export function StatusBar({ image }: { image: ImageRecord }) {
  useProject('object', 'machine', 'area');
  const { tool } = useWorkspace();
  const across = useGesture(({ gesture }) => gesture?.name === 'across');
  const pointer = useView((view) => view.pointer);
  const camera = useCamera(image);
  const { zoom } = camera;
  const mark = soleMark();
  const box = mark?.look === 'click' ? undefined : mark?.box;
  return (
    <div className="row small muted status-bar">
      <span className="grow truncate">
        {across ? 'Now click on the opposite side. Esc cancels.' : TOOL_HINTS[tool]}
      </span>
      <MapReadout
        image={image}
        scale={zoom}
        pointer={pointer && toImage(camera, pointer)}
        box={box}
        isArea={mark?.record.kind === 'area'}
      />
      <span className="numeric">{(100 * zoom).toFixed(zoom < 0.1 ? 1 : 0)}%</span>
    </div>
  );
}
