import { rounded } from '../syntax/text';

export const radiansFrom = (degrees: number): number => (degrees * Math.PI) / 180;

/** Within [0, 360), and fine enough to keep 0.01 px on a box 10,000 px long. */
export const degreesFrom = (radians: number): number =>
  rounded(((((radians * 180) / Math.PI) % 360) + 360) % 360, 5) % 360;
