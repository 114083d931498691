/** The code of each labeller in `menu.ts`. It is listed apart because it loads TensorFlow.js. */
import { fit } from '../fit/labeller';
import { owning } from '../owning';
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
