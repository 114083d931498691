/** Each method's switches, for menus and `--help`. This file loads no TensorFlow.js. */
import type { Setting } from '../learning/settings';
import { DETECTOR_SETTINGS } from '../learning/soodpp/settings';
import { LABEL_MENU, LABEL_METHODS, type LabelMethod, TRAIN_METHODS, type TrainMethod } from './options';

const rowsOf = (table: Record<string, Setting>) => Object.entries(table).map(([key, setting]) => ({ key, ...setting }));

export const SETTINGS = Object.fromEntries([
  ...LABEL_METHODS.map((method) => [method, rowsOf(LABEL_MENU[method].settings)]),
  ...TRAIN_METHODS.map((method) => [method, rowsOf(DETECTOR_SETTINGS[method])]),
]) as Record<LabelMethod | TrainMethod, ReturnType<typeof rowsOf>>;
