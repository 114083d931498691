import { fit } from '../fit/labeller';
import { FIT_SETTINGS } from '../fit/settings';
import { pointObb } from '../pointobb/labeller';
import { POINTOBB_SETTINGS } from '../pointobb/settings';
import { readSettings, type Setting, type SettingsOf } from '../settings';
import type { Labeller, LabellerSetup } from './labeller';

/** Checks what the user typed at once, before any long work, and leaves the labeller to be made later. */
const row =
  <Table extends Record<string, Setting>>(
    table: Table,
    make: (setup: LabellerSetup, settings: SettingsOf<Table>) => Promise<Labeller>,
  ) =>
  (typed: Record<string, string>) => {
    const settings = readSettings(table, typed);
    return { settings, create: (setup: LabellerSetup) => make(setup, settings) };
  };

export const LABELLERS = {
  fit: row(FIT_SETTINGS, fit),
  pointobb: row(POINTOBB_SETTINGS, pointObb),
};
