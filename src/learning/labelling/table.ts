/** The code of each labeller in `menu.ts`. It is listed apart because it loads TensorFlow.js. */
import { fit } from '../fit/labeller';
import type { Learner } from '../loop';
import { pointObb } from '../pointobb/labeller';
import { readSettings, type Setting, type SettingsOf } from '../settings';
import type { Labeller, LabellerSetup } from './labeller';
import { LABEL_MENU, type LabelMethod } from './menu';

type Maker<Settings> = (setup: LabellerSetup, settings: Settings) => Promise<Labeller>;

/** Checks what the user typed at once, before any long work, and leaves the labeller to be made later. */
const row =
  <Table extends Record<string, Setting>>({ settings: table }: { settings: Table }, make: Maker<SettingsOf<Table>>) =>
  (typed: Record<string, string>) => {
    const settings = readSettings(table, typed);
    return {
      settings,
      create: (setup: Omit<LabellerSetup, 'own'>) => owning((own) => make({ ...setup, own }, settings)),
    };
  };

export const LABELLERS = {
  fit: row(LABEL_MENU.fit, fit),
  pointobb: row(LABEL_MENU.pointobb, pointObb),
} satisfies Record<Exclude<LabelMethod, 'guess'>, unknown>;

/** Does what `DisposableStack` does, which Node 20 lacks. */
async function owning(make: (own: LabellerSetup['own']) => Promise<Labeller>): Promise<Labeller & Learner> {
  const owned: { dispose(): void }[] = [];
  const dispose = () => owned.toReversed().forEach((held) => held.dispose());
  try {
    const labeller = await make((held) => {
      owned.push(held);
      return held;
    });
    return { ...labeller, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}
