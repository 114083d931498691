import { InputError } from '../host/input-error';

/** One switch of a method: `--set KEY=VALUE`. */
export type Setting =
  | { about: string; default: boolean; paper?: boolean }
  | { about: string; default: number; range: readonly [number, number]; paper?: number };

export type SettingsOf<Table> = { [Key in keyof Table]: Table[Key] extends { default: boolean } ? boolean : number };

const BOOLEANS = new Map([
  ...['true', 'on', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'off', 'no', '0'].map((word) => [word, false] as const),
]);

/** The table's defaults, or with `paper=true` the paper's values, overridden by what the user typed. */
export function readSettings<Table extends Record<string, Setting>>(
  table: Table,
  { paper = 'false', ...typed }: Record<string, string>,
): SettingsOf<Table> {
  const asPaper = readValue('paper', { about: '', default: false }, paper);
  const start = (setting: Setting) => (asPaper ? (setting.paper ?? setting.default) : setting.default);
  const values = Object.fromEntries(Object.entries(table).map(([key, setting]) => [key, start(setting)]));
  for (const [key, text] of Object.entries(typed)) {
    if (!Object.hasOwn(table, key)) {
      throw new InputError(`This method has no setting "${key}". It has: ${Object.keys(table).join(', ') || 'none'}.`);
    }
    values[key] = readValue(key, table[key], text.trim());
  }
  return values as SettingsOf<Table>;
}

function readValue(key: string, setting: Setting, text: string): boolean | number {
  if (!('range' in setting)) {
    const value = BOOLEANS.get(text.toLowerCase());
    if (value === undefined) throw new InputError(`The setting "${key}" is true or false, not "${text}".`);
    return value;
  }
  const [low, high] = setting.range;
  if (text && Number(text) >= low && Number(text) <= high) return Number(text);
  throw new InputError(`The setting "${key}" is a number from ${low} to ${high}, not "${text}".`);
}
