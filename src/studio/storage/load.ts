import { refuseNewer } from '../../formats/archive/version';
import { Project } from '../../project/project';
import { recordSchema } from '../../project/records';
import { notify } from '../notices';
import { counted } from '../ui/words';
import type { ProjectEntry } from './database';
import { readJournal, rewriteJournal } from './journal';

/** Reads and validates a project. A record that fails is left out but stays on disk, so the project always opens. */
export async function loadProject({ id, name, version }: ProjectEntry): Promise<Project> {
  refuseNewer(version, name);
  const { records, wasteful } = await readJournal(id);
  const valid = records.flatMap((record) => recordSchema.safeParse(record).data ?? []);
  const project = new Project(valid);
  if (valid.length < records.length) {
    notify({
      tone: 'error',
      text: `${name} opened without ${counted(records.length - valid.length, 'damaged record')}.`,
    });
  } else if (wasteful) {
    // With storage full, the long journal stays and serves as well.
    await rewriteJournal(id, project.records()).catch(() => undefined);
  }
  return project;
}
