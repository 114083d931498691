import { randomLcg } from 'd3-random';
import { nodeHost } from '../../cli/host';
import { type Box, boxContains } from '../../geometry/box';
import type { Size } from '../../geometry/rect';
import type { Pixels } from '../../host/host';
import { bytesSource } from '../../imagery/bytes';
import { createImagery } from '../../imagery/open';
import { blankPixels } from '../../imagery/pixels';

export async function sceneOf(pixels: Pixels) {
  const source = bytesSource('scene.png', await nodeHost.encodeImage(pixels, 'image/png'));
  const image = { id: 'scene', name: source.name, width: pixels.width, height: pixels.height };
  return { image, imagery: createImagery(nodeHost, async () => source) };
}

/** Red boxes, each with a dark middle like a roof, on grainy grey ground. */
export function withBoxes(size: Size, boxes: Box[]): Pixels {
  const random = randomLcg(0.5);
  const pixels = blankPixels(size);
  for (let i = 0; i < size.width * size.height; i++) {
    const point = { x: (i % size.width) + 0.5, y: Math.floor(i / size.width) + 0.5 };
    const box = boxes.find((box) => boxContains(box, point));
    const onRoof = box && boxContains({ ...box, w: box.w * 0.4, h: box.h * 0.6 }, point);
    const colour = onRoof ? [70, 50, 50] : box ? [220, 110, 90] : [110, 115, 110];
    const grain = 12 * random();
    pixels.data.set([...colour.map((value) => value + grain), 255], 4 * i);
  }
  return pixels;
}
