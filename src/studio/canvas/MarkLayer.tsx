import { sum } from 'd3-array';
import type { Context } from 'konva/lib/Context';
import Konva from 'konva/lib/Core';
import type { Layer as KonvaLayer } from 'konva/lib/Layer';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'react';
import { Layer, Shape } from 'react-konva/lib/ReactKonvaCore';
import { currentProject, useProject } from '../session';
import { useWorkspace } from '../workspace';
import type { LayerProps } from './layer';
import { currentMarks } from './mark-index';
import { paintMark } from './paint';
import { type Painter, Picture } from './picture';
import { useView } from './view';

const paintMarks: Painter = (context, rect, zoom) => {
  const project = currentProject();
  const { selection } = useWorkspace.getState();
  return sum(currentMarks().shown(rect), (mark) => {
    const colour = project.get('class', mark.record.classId)?.colour;
    return colour ? paintMark(context, mark, zoom, colour, selection.has(mark.record.id)) : 0;
  });
};

/** Tells a picture of every mark that changes, or is selected or let go, until the function returned is called. */
function keepFresh(picture: Picture, redraw: () => void): () => void {
  const marks = currentMarks();
  marks.onChange = (changed) => {
    for (const mark of changed) picture.invalidate(mark);
    redraw();
  };
  return useWorkspace.subscribe(({ selection }, { selection: before }) => {
    if (selection === before) return;
    const changed = [...selection, ...before].filter((id) => selection.has(id) !== before.has(id));
    marks.onChange?.(changed.flatMap((id) => marks.get(id) ?? []));
  });
}

/** One shape draws every object and suggestion. */
export function MarkLayer({ image, camera, viewport }: LayerProps) {
  const layer = useRef<KonvaLayer>(null);
  const hidden = useView((view) => view.labelsHidden);
  const hiddenClasses = useWorkspace((workspace) => workspace.hiddenClasses);
  const minScores = useWorkspace((workspace) => workspace.minScores);
  const [project, classRevision] = useProject('class');
  const picture = useMemo(() => new Picture(viewport, Konva.pixelRatio, paintMarks), [viewport]);

  useLayoutEffect(() => {
    picture.clear();
    return keepFresh(picture, () => layer.current?.batchDraw());
  }, [picture, project, image.id]);

  useEffect(() => {
    picture.invalidateAll();
    layer.current?.batchDraw();
  }, [picture, hiddenClasses, minScores, classRevision]);

  function draw({ _context }: Context) {
    if (picture.draw(_context, camera)) layer.current?.batchDraw();
  }

  return (
    <Layer ref={layer} visible={!hidden}>
      <Shape sceneFunc={draw} />
    </Layer>
  );
}
