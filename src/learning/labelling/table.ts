import { fit } from '../fit/labeller';
import { FIT_SETTINGS } from '../fit/settings';
import type { Learner } from '../loop';
import { pointObb } from '../pointobb/labeller';
import { POINTOBB_SETTINGS } from '../pointobb/settings';
import { readSettings, type Setting, type SettingsOf } from '../settings';
import type { Labeller, LabellerSetup } from './labeller';

type Maker<Settings> = (setup: LabellerSetup, settings: Settings) => Promise<Labeller>;

/** Checks what the user typed at once, before any long work, and leaves the labeller to be made later. */
const row =
  <Table extends Record<string, Setting>>(table: Table, make: Maker<SettingsOf<Table>>) =>
  (typed: Record<string, string>) => {
    const settings = readSettings(table, typed);
    return {
      settings,
      create: (setup: Omit<LabellerSetup, 'own'>) => owning((own) => make({ ...setup, own }, settings)),
    };
  };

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

export const LABELLERS = {
  fit: row(FIT_SETTINGS, fit),
  pointobb: row(POINTOBB_SETTINGS, pointObb),
};
