import type { Box } from '../../geometry/box';

export const pixelSizeText = ({ w, h }: Box): string => `${w.toFixed(1)} × ${h.toFixed(1)} px`;

/** The selected box's size, where it cannot be given in metres. */
export function PixelSize({ box, isArea }: { box?: Box; isArea?: boolean }) {
  if (!box) return null;
  return (
    <span>
      {pixelSizeText(box)}
      {!isArea && `, ${Math.round((box.angle * 180) / Math.PI)}°`}
    </span>
  );
}
