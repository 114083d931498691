/** The disputes of the last detection on each image, kept with the project. A verdict is an edit to the label. */
import { create } from 'zustand';
import { centreOf } from '../../geometry/box';
import { type Rect, rectContains } from '../../geometry/rect';
import { disputesSchema } from '../runs/schemas';
import { projectStore } from '../storage/storage';
import type { Dispute } from './disputes';

const PREFIX = 'disputes/';

/** The map is changed in place, so that a section of detection costs its own size. */
export const useDisputes = create(() => ({ byImage: new Map<string, Dispute[]>() }));

export const allDisputes = (): Dispute[] => [...useDisputes.getState().byImage.values()].flat();

function revise(imageId: string, revised: (disputes: Dispute[]) => Dispute[]): void {
  const { byImage } = useDisputes.getState();
  const before = byImage.get(imageId) ?? [];
  const disputes = revised(before);
  if (disputes.length === before.length) return;
  useDisputes.setState({ byImage: byImage.set(imageId, disputes) });
  void (disputes.length ? projectStore.keep(PREFIX + imageId, disputes) : projectStore.delete(PREFIX + imageId));
}

const complaintOf = ({ objectId, fault }: Dispute) => `${fault}/${objectId}`;

/** A label is listed once for each fault, however often its section is searched. */
export const addDisputes = (imageId: string, found: readonly Dispute[]): void =>
  revise(imageId, (disputes) => {
    const listed = new Set(disputes.map(complaintOf));
    return [...disputes, ...found.filter((dispute) => !listed.has(complaintOf(dispute)))];
  });

export const dropDisputes = (imageId: string, area?: Rect): void =>
  revise(imageId, (disputes) => disputes.filter(({ finding }) => area && !rectContains(area, centreOf(finding.box))));

export async function restoreDisputes(closed: AbortSignal): Promise<void> {
  useDisputes.setState({ byImage: new Map() });
  const keys = await projectStore.list(PREFIX);
  const entries = await Promise.all(
    keys.map(
      async (key) => [key.slice(PREFIX.length), (await projectStore.recall(key, disputesSchema)) ?? []] as const,
    ),
  );
  if (!closed.aborted) useDisputes.setState({ byImage: new Map(entries) });
}
