/** Joins one file's entries to what an image already has. */
import { boundsOf, type Box, boxFromRect } from '../../geometry/box';
import { added, type Change, type Edit, newId, removed, updated } from '../../project/edit';
import { wantsMachineBox } from '../../project/objects';
import { pairClicksWithBoxes } from '../../project/pairing';
import type { Project } from '../../project/project';
import type { MachineRecord, ObjectRecord } from '../../project/records';
import type { Entry } from './findings';
import { twinFinder } from './twins';

/** An entry whose class is in the project. Twins are told by `className`, which here holds the class's id. */
export type Arrival = Entry & { upright?: boolean };

const drawnBoxOf = ({ box, upright }: ObjectRecord): Box | undefined => box ?? (upright && boxFromRect(upright));

/** The fields of an object that an entry gives. */
function fieldsOf({ click, box, upright, difficult, origin }: Arrival): Partial<ObjectRecord> {
  return {
    ...(click && { click }),
    ...(box && !origin && (upright ? { upright: boundsOf(box) } : { box })),
    ...(difficult && { difficult }),
    ...(box && origin?.status === 'accepted' && { accepted: true }),
  };
}

const machineBox = (id: string, { box, origin }: Arrival): Change[] =>
  box && origin && origin.status !== 'suggested'
    ? [added({ kind: 'machine', id, box, source: origin.source, doubt: origin.doubt })]
    : [];

/** A box that a person accepted outranks one that nobody did, and a learnt box a guess. */
function outranks({ origin }: Arrival, machine: MachineRecord | undefined): boolean {
  if (!origin || origin.status === 'suggested') return false;
  return !machine || origin.status === 'accepted' || (machine.source === 'guess' && origin.source !== 'guess');
}

/** Fills in what an object lacks. Nothing that the user said or accepted is replaced. */
function enrich(project: Project, object: ObjectRecord, entry: Arrival): Edit {
  const takesMachine = wantsMachineBox(object) && outranks(entry, project.get('machine', object.id));
  const { click, box, upright, accepted, difficult } = fieldsOf(entry);
  const fields = {
    ...(click && !object.click && { click }),
    ...(box && !object.box && { box }),
    ...(upright && !drawnBoxOf(object) && { upright }),
    ...(accepted && takesMachine && { accepted }),
    ...(difficult && !object.difficult && { difficult }),
  };
  return [
    ...(Object.keys(fields).length ? [updated(object, fields)] : []),
    ...(takesMachine ? machineBox(object.id, entry) : []),
  ];
}

function mergeSuggestions(project: Project, imageId: string, entries: Arrival[]): Edit {
  if (!entries.length) return [];
  // Rejected and accepted ones count as known, so that neither comes back.
  const accepted = project
    .onImage('object', imageId)
    .map(({ id, classId }) => ({ classId, box: project.get('machine', id)?.box }));
  const twinOf = twinFinder(
    [...project.onImage('suggestion', imageId), ...accepted].map(({ classId, box }) => ({ className: classId, box })),
  );
  return entries.flatMap((entry) => {
    const { box, origin, className: classId } = entry;
    if (!box || origin?.status !== 'suggested' || twinOf(entry)) return [];
    return [added({ kind: 'suggestion', id: newId(), imageId, classId, box, score: origin.score })];
  });
}

/** Makes one object of each click and the box round it, where either is new. The earlier keeps its place in order. */
function joinClicksToBoxes(project: Project, imageId: string, fresh: Set<string>): Edit {
  const objects = project.onImage('object', imageId);
  const clicks = objects.flatMap((object) =>
    object.click && !drawnBoxOf(object) ? [{ object, classId: object.classId, click: object.click }] : [],
  );
  const boxes = objects.flatMap((object) => {
    const box = drawnBoxOf(object) ?? project.get('machine', object.id)?.box;
    return box && !object.click && clicks.length ? [{ object, classId: object.classId, box }] : [];
  });
  return [...pairClicksWithBoxes(clicks, boxes)].flatMap(([{ object: clicked }, { object: boxed }]) => {
    if (!fresh.has(clicked.id) && !fresh.has(boxed.id)) return [];
    // A machine's box may well cover a neighbour's click: what one file holds apart, or a person accepted, stays apart.
    if (!drawnBoxOf(boxed) && (clicked.accepted || (fresh.has(clicked.id) && fresh.has(boxed.id)))) return [];
    const [kept, dropped] = clicked.order < boxed.order ? [clicked, boxed] : [boxed, clicked];
    const machine = kept === clicked && project.get('machine', boxed.id);
    const moved = machine ? [removed(machine), added({ ...machine, id: kept.id })] : [];
    const { accepted, ...click } = clicked;
    return [
      removed(dropped),
      { before: kept, after: { ...click, ...boxed, id: kept.id, order: kept.order } },
      ...moved,
    ];
  });
}

/** Applies the entries to the project, and returns the changes. Entries that it has already change nothing. */
export function mergeEntries(project: Project, imageId: string, entries: Arrival[]): Edit {
  const isSuggestion = ({ origin, box }: Arrival) => !!box && origin?.status === 'suggested';
  const known = project.onImage('object', imageId).map((object) => ({
    object,
    className: object.classId,
    click: object.click,
    box: drawnBoxOf(object),
    machineBox: object.box ? undefined : project.get('machine', object.id)?.box,
  }));
  const twinOf = twinFinder(known);
  const fresh = new Set<string>();
  const objects = entries.flatMap((entry) => {
    if (isSuggestion(entry)) return [];
    const twin = twinOf(entry);
    // A file that cannot say who drew a box does not turn a machine's into the user's.
    if (twin) return enrich(project, twin.object, entry.click ? entry : { ...entry, box: entry.origin && entry.box });
    const id = newId();
    fresh.add(id);
    const object: ObjectRecord = {
      kind: 'object',
      id,
      order: project.nextOrder(),
      imageId,
      classId: entry.className,
      ...fieldsOf(entry),
    };
    return [...machineBox(id, entry), added(object)];
  });
  return [
    ...project.apply(objects),
    ...project.apply(fresh.size ? joinClicksToBoxes(project, imageId, fresh) : []),
    ...project.apply(mergeSuggestions(project, imageId, entries.filter(isSuggestion))),
  ];
}
