/** How a row of CSV or a GeoJSON feature says who made its box. */
import * as z from 'zod';
import type { Item } from '../export/page';
import type { Origin } from '../labels';
import { rounded } from '../syntax/text';

export const originSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.enum(['unreviewed', 'accepted']),
    source: z.enum(['guess', 'fit', 'pointobb', 'detector']),
    doubt: z.number(),
  }),
  z.object({ status: z.literal('suggested'), score: z.number() }),
]) satisfies z.ZodType<Origin>;

export function statusFields({ box, origin }: Item) {
  if (!origin) return { status: box ? 'drawn' : 'clicked', source: 'user', score: null, doubt: box ? 0 : null };
  return origin.status === 'suggested'
    ? {
        status: origin.status,
        source: 'detector',
        score: rounded(origin.score, 6),
        doubt: rounded(1 - origin.score, 6),
      }
    : { status: origin.status, source: origin.source, score: null, doubt: rounded(origin.doubt, 6) };
}

/** Other people's columns may have the same names and mean something else, so only fields that fit together count. */
export const originFromFields = (fields: unknown): Origin | undefined => originSchema.safeParse(fields).data;
