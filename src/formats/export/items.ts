/** A project's objects and suggestions as the items that writers take. */
import { boxOf } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ObjectRecord } from '../../project/records';
import { isOffered } from '../../project/suggestions';
import type { Item } from './page';

/** A class's index from its id. */
export type IndexOf = (classId: string) => number;

function itemOf(project: Project, object: ObjectRecord, indexOf: IndexOf): Item {
  const { box, source = 'user', doubt = 0 } = boxOf(project, object) ?? {};
  return {
    classIndex: indexOf(object.classId),
    box,
    click: object.click,
    upright: (source === 'user' && !object.box && !!box) || undefined,
    difficult: object.difficult || undefined,
    origin: source === 'user' ? undefined : { status: object.accepted ? 'accepted' : 'unreviewed', source, doubt },
  };
}

export const objectItems = (project: Project, imageId: string, indexOf: IndexOf): Item[] =>
  project
    .objectsOn(imageId)
    .map((object) => itemOf(project, object, indexOf))
    .filter(({ box, click }) => box ?? click);

/** Best first. */
export const suggestionItems = (
  project: Project,
  imageId: string,
  indexOf: IndexOf,
  minScores: ReadonlyMap<string, number>,
): Item[] =>
  project
    .onImage('suggestion', imageId)
    .filter((suggestion) => isOffered(suggestion, minScores))
    .sort((a, b) => b.score - a.score)
    .map(({ classId, box, score }) => ({ classIndex: indexOf(classId), box, origin: { status: 'suggested', score } }));
