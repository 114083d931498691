import { expect, test } from 'vitest';
import { cursorAfter, partsFrom } from './sections';

test('detection goes on from the section after the last one stored', () => {
  const parts = [{ imageId: 'photo' }, { imageId: 'scene' }, { imageId: 'last' }];
  const stored = [
    { section: 0, sections: 1 },
    { section: 0, sections: 3 },
    { section: 1, sections: 3 },
  ];
  const cursor = stored.reduce(cursorAfter, { part: 0, section: 0 });
  expect(partsFrom(parts, cursor)).toEqual([{ imageId: 'scene', skipSections: 2 }, { imageId: 'last' }]);
  expect(cursorAfter(cursor, { section: 2, sections: 3 })).toEqual({ part: 2, section: 0 });
});
