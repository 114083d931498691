/** Takes images and a detector, and tells how closely ONNX Runtime's boxes from our export match those of `detect`. */
import { mean, median } from 'd3-array';
import { nodeHost } from '../src/cli/host';
import { openImages } from '../src/cli/images';
import { readModel } from '../src/cli/job-options';
import { describeModel } from '../src/jobs/model';
import { agreement, bothWays } from '../src/learning/onnx/testing/compare';
import type { Detection } from '../src/learning/results';

const [SAME_IOU, LEAST_SHARE] = [0.9, 0.95];

const [images, modelPath] = process.argv.slice(2);
const model = await readModel(modelPath, 'detector');
const { classNames, thresholds = [] } = describeModel(model, modelPath);
const shown = ({ className, score }: Detection) => score >= thresholds[classNames.indexOf(className)];
const stop = new AbortController().signal;
const context = {
  ...(await openImages(images)),
  backend: 'auto' as const,
  cache: nodeHost.cache,
  stop,
  watch: () => ({}),
};

const found: Record<'detect' | 'onnx', ReturnType<typeof agreement>[]> = { detect: [], onnx: [] };
for await (const { ours, theirs } of bothWays(context, model)) {
  found.detect.push(...ours.filter(shown).map((detection) => agreement(detection, theirs)));
  found.onnx.push(...theirs.filter(shown).map((detection) => agreement(detection, ours)));
}

const rows = Object.entries(found).map(([from, all]) => ({
  from,
  boxes: all.length,
  matched: mean(all, ({ iou }) => Number(iou >= SAME_IOU)) ?? 0,
  medianIou: median(all, ({ iou }) => iou),
  medianScoreGap: median(all, ({ scoreGap }) => scoreGap),
}));
console.table(rows);
process.exitCode = Number(rows.some(({ matched }) => matched < LEAST_SHARE));
