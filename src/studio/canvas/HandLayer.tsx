import type Konva from 'konva';
import 'konva/lib/shapes/Circle';
import 'konva/lib/shapes/Rect';
import { Circle, Group, Layer, Rect, Shape } from 'react-konva/lib/ReactKonvaCore';
import type { Box } from '../../geometry/box';
import { soleMark } from '../selection/edits';
import { useProject, useProjectValue } from '../session';
import { useGesture } from '../tools/gesture';
import { handlesOf, offersHandles } from '../tools/handles';
import { useWorkspace } from '../workspace';
import { visibleRect } from './camera';
import { inImagePixels, type LayerProps } from './layer';
import { useOverlays } from './overlays';
import { HALO } from './paint';
import { paintArea } from './paint-area';
import { useView } from './view';

const degrees = (radians: number) => (radians * 180) / Math.PI;

function Handles({ zoom }: { zoom: number }) {
  useProject('object', 'machine', 'suggestion', 'area');
  const { tool } = useWorkspace();
  const mark = soleMark();
  if (!mark || !offersHandles(tool)) return null;
  const look = {
    fill: '#fff',
    stroke: '#000',
    strokeWidth: 1,
    scaleX: 1 / zoom,
    scaleY: 1 / zoom,
    perfectDrawEnabled: false,
  };
  return handlesOf(mark, zoom).map(({ at, sides }, i) =>
    sides ? (
      <Rect key={i} {...look} {...at} width={6} height={6} offsetX={3} offsetY={3} rotation={degrees(mark.box.angle)} />
    ) : (
      <Circle key="turn" {...look} {...at} radius={4.5} />
    ),
  );
}

function Draft({ box, zoom }: { box: Box; zoom: number }) {
  const { classId = '', tool } = useWorkspace();
  const colour = useProjectValue((project) => project.get('class', classId)?.colour);
  const outline = { x: -box.w / 2, y: -box.h / 2, width: box.w, height: box.h };
  const marksObject = tool === 'box' || tool === 'upright';
  return (
    <Group x={box.cx} y={box.cy} rotation={degrees(box.angle)}>
      <Rect {...outline} stroke={HALO} strokeWidth={3.5 / zoom} />
      <Rect {...outline} stroke={(marksObject && colour) || '#fff'} strokeWidth={1.5 / zoom} />
    </Group>
  );
}

/** What lies over the labels: areas, the stages' overlays, the selection's handles and the box being drawn. */
export function HandLayer({ image, camera, viewport }: LayerProps) {
  const [project] = useProject('area', 'class');
  const overlays = useOverlays();
  const draft = useGesture(({ gesture }) => gesture?.draft);
  const hidden = useView((view) => view.labelsHidden);
  const { zoom } = camera;

  function draw({ _context: context }: Konva.Context) {
    for (const area of project.onImage('area', image.id)) paintArea(context, project, area, zoom);
    for (const overlay of overlays) {
      context.save();
      overlay(context, { imageId: image.id, zoom, visible: visibleRect(camera, viewport) });
      context.restore();
    }
  }

  return (
    <Layer {...inImagePixels(camera)}>
      <Group visible={!hidden}>
        <Shape sceneFunc={draw} />
        <Handles zoom={zoom} />
      </Group>
      {draft && <Draft box={draft} zoom={zoom} />}
    </Layer>
  );
}
