import { expect, test } from 'vitest';
import { cursorAfter, partOf, partsFrom } from './sections';

test('detection goes on from the section after the last one stored, past images that are gone', () => {
  const parts = [{ imageId: 'photo' }, { imageId: 'gone' }, { imageId: 'scene' }, { imageId: 'last' }];
  const stored = [
    { imageId: 'photo', section: 0, sections: 1 },
    { imageId: 'scene', section: 0, sections: 3 },
    { imageId: 'scene', section: 1, sections: 3 },
  ];
  const cursor = stored.reduce((at, event) => cursorAfter(partOf(parts, at, event), event), { part: 0, section: 0 });
  expect(partsFrom(parts, cursor)).toEqual([{ imageId: 'scene', skipSections: 2 }, { imageId: 'last' }]);
});
