import type { Project } from '../../project/project';
import type { ImageRecord, ProjectRecord } from '../../project/records';

const fileOf = ({ name, bytes }: ImageRecord) => `${bytes}/${name}`;

/**
 * Rewrites an archive's records in the ids of the project that they are to join. Colleagues who began apart have
 * different ids for one class or image, so a class is also matched by its name, and an image by its name and size.
 */
export function aligned(
  mine: Project,
  { name: archiveName, records }: { name: string; records: readonly ProjectRecord[] },
): { records: ProjectRecord[]; localId: (id: string) => string } {
  const classes = new Map(mine.all('class').map(({ name, id }) => [name, id]));
  const files = new Map(mine.all('image').map((image) => [fileOf(image), image.id]));
  const imageNames = new Set(mine.all('image').map(({ name }) => name));
  const nameApart = (name: string) => (imageNames.has(name) ? `${archiveName}/${name}` : name);

  const ids = new Map<string, string | undefined>();
  for (const record of records) {
    if (record.kind === 'class' && !mine.get('class', record.id)) ids.set(record.id, classes.get(record.name));
    if (record.kind === 'image' && !mine.get('image', record.id)) ids.set(record.id, files.get(fileOf(record)));
  }
  const localId = (id: string) => ids.get(id) ?? id;

  function align(record: ProjectRecord): ProjectRecord {
    switch (record.kind) {
      case 'class': {
        const own = mine.get('class', localId(record.id));
        // A class matched by name keeps its colour here, and a new name is not taken if another class has it.
        const keep = own && (own.id !== record.id || (classes.get(record.name) ?? own.id) !== own.id);
        return keep ? own : record;
      }
      case 'image': {
        const own = mine.get('image', localId(record.id));
        const file = own ? { id: own.id, name: own.name, bytes: own.bytes } : { name: nameApart(record.name) };
        return { ...record, ...file, finished: record.finished.map(localId) };
      }
      case 'area':
        return { ...record, imageId: localId(record.imageId), finished: record.finished.map(localId) };
      case 'object':
      case 'suggestion':
        return { ...record, imageId: localId(record.imageId), classId: localId(record.classId) };
      case 'machine':
        return record;
    }
  }
  return { records: records.map(align), localId };
}
