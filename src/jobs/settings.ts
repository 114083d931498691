/** Each method's switches, for menus and `--help`. This file loads no TensorFlow.js. */
import { FIT_SETTINGS } from '../learning/fit/settings';
import { POINTOBB_SETTINGS } from '../learning/pointobb/settings';
import type { Setting } from '../learning/settings';
import { DETECTOR_SETTINGS } from '../learning/soodpp/settings';
import type { LabelMethod, TrainMethod } from './options';

export type SettingRow = Setting & { key: string };

const TABLES = { guess: {}, fit: FIT_SETTINGS, pointobb: POINTOBB_SETTINGS, ...DETECTOR_SETTINGS };

const rowsOf = (table: Record<string, Setting>) => Object.entries(table).map(([key, setting]) => ({ key, ...setting }));

export const SETTINGS = Object.fromEntries(
  Object.entries(TABLES).map(([method, table]) => [method, rowsOf(table)]),
) as Record<LabelMethod | TrainMethod, SettingRow[]>;
