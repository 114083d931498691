/** Runs a detector both ways: by `detect`, and from its ONNX file by ONNX Runtime, as another program would. */
import { greatest, range } from 'd3-array';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import type { Box } from '../../../geometry/box';
import { iou, suppressOverlaps } from '../../../geometry/overlap';
import { wholeRect } from '../../../geometry/rect';
import type { Pixels } from '../../../host/host';
import type { JobContext } from '../../../jobs/context';
import { detect } from '../../../jobs/detect';
import { exportModel } from '../../../jobs/export-model';
import { describeModel } from '../../../jobs/model';
import type { Detection } from '../../results';
import { MOST_OVERLAP } from '../../soodpp/network';

env.wasm.numThreads = 1;

/** For each likely class of each cell, before NMS. */
async function runOnnx(session: InferenceSession, { data, width, height }: Pixels, classNames: string[]) {
  const area = width * height;
  const planes = new Float32Array(3 * area).map((_, i) => data[4 * (i % area) + Math.floor(i / area)] / 255);
  const { output0 } = await session.run({ images: new Tensor(planes, [1, 3, height, width]) });
  const [, rows, cells] = output0.dims;
  return range(cells).flatMap((cell): Detection[] => {
    const [cx, cy, w, h, ...scores] = range(rows).map((row) => output0.data[row * cells + cell] as number);
    const box = { cx, cy, w, h, angle: scores[classNames.length] };
    return classNames.flatMap((className, k) => (scores[k] > 0 ? [{ className, box, score: scores[k] }] : []));
  });
}

/** Both lists of detections for each image of the project, after NMS. */
export async function* bothWays(context: JobContext, model: Uint8Array<ArrayBuffer>) {
  const { classNames } = describeModel(model, 'The model');
  const session = await InferenceSession.create(exportModel(model, 'The model'));
  for (const image of context.project.images()) {
    const ours: Detection[] = [];
    for await (const event of detect(context, { model, parts: [{ imageId: image.id }], minScore: 0 }))
      if (event.type === 'detections') ours.push(...event.detections);
    const cells = await runOnnx(session, await context.imagery.read(image, wholeRect(image), image), classNames);
    const ofClass = (name: string) => cells.filter(({ className }) => className === name);
    yield { ours, theirs: classNames.flatMap((name) => suppressOverlaps(ofClass(name), MOST_OVERLAP)) };
  }
  await session.release();
}

/** How well the best match of its class among `others` agrees with a detection. */
export function agreement({ className, box, score }: Detection, others: readonly Detection[]) {
  const reach = Math.max(box.w, box.h) / 2;
  const isNear = ({ cx, cy }: Box) => (cx - box.cx) ** 2 + (cy - box.cy) ** 2 < reach ** 2;
  const rivals = others.filter((other) => isNear(other.box) && other.className === className);
  const match = greatest(rivals, (other) => iou(box, other.box));
  return { iou: match ? iou(box, match.box) : 0, scoreGap: Math.abs(score - (match?.score ?? 0)) };
}
