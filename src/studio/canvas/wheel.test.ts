import { describe, expect, it } from 'vitest';
import { wheelReader } from './wheel';

const turn = (fields) => ({ deltaX: 0, deltaY: 0, deltaMode: 0, ctrlKey: false, timeStamp: 0, ...fields });

describe('the wheel', () => {
  it.each([{ deltaY: -100 }, { deltaY: -3, deltaMode: 1 }, { deltaY: -4.000244140625 }])(
    'of a mouse zooms: %o',
    (fields) => {
      expect(wheelReader()(turn(fields))).toEqual({ zoom: 1.25 });
    },
  );

  it('of a trackpad pans, however fast it gets, until the hand rests', () => {
    const read = wheelReader();
    expect(read(turn({ deltaX: 1, deltaY: 2 }))).toEqual({ pan: [-1, -2] });
    expect(read(turn({ deltaY: 120, timeStamp: 16 }))).toHaveProperty('pan');
    expect(read(turn({ deltaY: 120, timeStamp: 1000 }))).toEqual({ zoom: 0.8 });
  });

  it('of a pinch zooms gently', () => {
    expect(wheelReader()(turn({ deltaY: -2, ctrlKey: true })).zoom).toBeCloseTo(1.02);
  });
});
