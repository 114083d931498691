import { expect, test } from 'vitest';
import { readSettings } from './settings';

const TABLE = { ssc: { about: '', default: true }, share: { about: '', default: 0.25, range: [0, 1], paper: 0.05 } };

test("what is typed overrides the defaults, and the paper's values too", () => {
  expect(readSettings(TABLE, { ssc: 'Off' })).toEqual({ ssc: false, share: 0.25 });
  expect(readSettings(TABLE, { paper: 'true' })).toEqual({ ssc: true, share: 0.05 });
  expect(readSettings(TABLE, { paper: 'true', share: '1' })).toEqual({ ssc: true, share: 1 });
});

test.each([
  [{ constructor: '1' }, /no setting "constructor". It has: ssc, share/],
  [{ ssc: 'maybe' }, /true or false/],
  [{ share: '2' }, /from 0 to 1, not "2"/],
  [{ share: '' }, /from 0 to 1/],
])('%o is refused with the cause', (typed, cause) => {
  expect(() => readSettings(TABLE, typed)).toThrow(cause);
});
