/** How the time to export and import grows from 50,000 objects to 500,000, and how soon a limit refuses a file. */
import { LIMITS } from '../../src/formats/limits';
import { FORMAT_IDS, type FormatId } from '../../src/formats/table';
import { exported, imported } from '../../src/formats/testing/files';
import { timed } from '../processor-time';
import { imagesOf, labelled, OBJECTS_PER_IMAGE } from '../projects';

async function roundTrip(format: FormatId, imageCount: number) {
  const [{ files }, writing] = await timed(exported.bind(null, labelled(imagesOf(imageCount)), format));
  const [{ project, faults }, reading] = await timed(() => imported(files, imagesOf(imageCount)));
  if (project.count('object') !== imageCount * OBJECTS_PER_IMAGE)
    throw new Error(`${format} lost objects: ${faults.join()}`);
  return { writing, reading };
}

const PAST_LIMITS = {
  'deep.json': '['.repeat(1e7),
  'deep.xml': '<a>'.repeat(1e7),
  'long.csv': `x,y\n${'1,2\n'.repeat(2 * LIMITS.objects)}`,
  'long.txt': '1 1 9 1 9 9 1 9 ship 0\n'.repeat(2 * LIMITS.objects),
  'long.json': `{"images":[],"annotations":[${'{"image_id":1,"category_id":1,"bbox":[1,2,3,4]},'.repeat(2 * LIMITS.objects)}{}]}`,
  'long.xml': `<annotations><image name="a.jpg">${'<points label="a" points="1,2"/>'.repeat(2 * LIMITS.objects)}</image></annotations>`,
};

for (const [name, text] of Object.entries(PAST_LIMITS)) {
  const [{ faults }, seconds] = await timed(() => imported({ [name]: text }));
  console.log(`${seconds.toFixed(2)} s  ${faults.join()}`);
}

const chosen = process.argv.slice(2);
for (const format of FORMAT_IDS.filter((id) => !chosen.length || chosen.includes(id))) {
  const [small, large] = [await roundTrip(format, 1000), await roundTrip(format, 10_000)];
  const growth = (part: 'writing' | 'reading') =>
    `${large[part].toFixed(1)} s, ${(large[part] / small[part]).toFixed(1)}×`;
  console.log(`${format}: export ${growth('writing')}; import ${growth('reading')}`);
}
