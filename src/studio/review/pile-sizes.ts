import { type Edit, subjectOf } from '../../project/edit';
import type { Project } from '../../project/project';
import { isOffered } from '../../project/suggestions';
import { liesOnFinishedGround, type MinScores, openMachineBox, type Pile } from './queue';

/** How many entries each pile has, by class id. */
export type PileSizes = Record<Pile, Map<string, number>>;

interface Placing {
  classId: string;
  piles: Pile[];
}

/**
 * Counts the machine boxes, suggestions and missed objects in the queues, at the cost of each edit's own size. It holds
 * while the scores and the finished ground stay as they are.
 */
export class PileTally {
  private readonly counts: PileSizes = { boxes: new Map(), suggestions: new Map(), disputes: new Map() };
  /** What each id was last counted as. An object shares its id with its machine box, and the suggestion that it was. */
  private readonly placings = new Map<string, Placing | undefined>();

  constructor(
    private readonly project: Project,
    private readonly minScores: MinScores,
  ) {
    for (const kind of ['object', 'suggestion'] as const) for (const { id } of project.all(kind)) this.recount(id);
  }

  follow(edit: Edit): void {
    for (const change of edit) this.recount(subjectOf(change).id);
  }

  sizes(): PileSizes {
    return structuredClone(this.counts);
  }

  private recount(id: string): void {
    const now = this.placingOf(id);
    this.count(this.placings.get(id), -1);
    this.count(now, 1);
    this.placings.set(id, now);
  }

  private count(placing: Placing | undefined, by: number): void {
    if (!placing) return;
    const { classId, piles } = placing;
    for (const pile of piles) this.counts[pile].set(classId, (this.counts[pile].get(classId) ?? 0) + by);
  }

  private placingOf(id: string): Placing | undefined {
    const { project, minScores } = this;
    const [object, suggestion] = [project.get('object', id), project.get('suggestion', id)];
    if (object && openMachineBox(project, object)) return { classId: object.classId, piles: ['boxes'] };
    if (!suggestion || !isOffered(suggestion, minScores)) return undefined;
    const missed = liesOnFinishedGround(project, suggestion);
    return { classId: suggestion.classId, piles: missed ? ['suggestions', 'disputes'] : ['suggestions'] };
  }
}
