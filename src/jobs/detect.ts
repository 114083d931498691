/** The job that runs a trained detector. */
import { sum } from 'd3-array';
import { intersectRects, wholeRect } from '../geometry/rect';
import { letMessagesIn } from '../learning/loop';
import { Weights } from '../learning/network/weights';
import { sectionsOf } from '../learning/soodpp/assessment';
import { Finder } from '../learning/soodpp/finder';
import type { JobContext } from './context';
import type { Job } from './events';
import { openModel } from './model';
import type { DetectOptions } from './options';
import { backendEvent, pace } from './training';

export async function* detect(context: JobContext, options: DetectOptions): Job {
  const { project, imagery, stop } = context;
  const model = openModel(options.model, 'detector');
  const thresholds = new Map(model.classNames.map((name, i) => [name, options.minScore ?? model.thresholds[i]]));
  const work = options.parts.flatMap(({ imageId, area, skipSections = 0 }) => {
    const image = project.get('image', imageId);
    const inside = image && intersectRects(area ?? wholeRect(image), wholeRect(image));
    if (!image || !inside) return [];
    return sectionsOf(inside)
      .map((rect, section, { length: sections }) => ({
        image,
        rect,
        section,
        sections,
        pixels: rect.width * rect.height,
      }))
      .slice(skipSections);
  });

  yield await backendEvent(context);
  const weights = new Weights(model.networks, model.values);
  const finder = new Finder(imagery, { ...model, network: model.networks[0], weights });
  try {
    const progress = pace('apply', 'Detecting');
    const total = sum(work, ({ pixels }) => pixels);
    let done = 0;
    for (const { image, rect, section, sections, pixels } of work) {
      if (stop.aborted) return;
      yield progress(done / total);
      const found = await finder.find(image, rect);
      const detections = found.filter(({ className, score }) => score >= (thresholds.get(className) as number));
      yield { type: 'detections', imageId: image.id, section, sections, detections };
      done += pixels;
      await letMessagesIn();
    }
  } finally {
    finder.dispose();
    weights.dispose();
  }
}
