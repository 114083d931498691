/**
 * Index arithmetic that is done while the shader is written. Knowing that (row · 16 + column) mod 16 is `column` saves
 * a division, and lets a load that depends only on the column leave the loop over rows.
 */

/** `scale` times a WGSL expression of type u32 that lies from 0 to `most`. */
interface Term {
  code: string;
  most: number;
  scale: number;
}

export interface Index {
  terms: Term[];
  offset: number;
}

export const fixed = (offset: number): Index => ({ terms: [], offset });

/** An expression that takes `count` values, from 0 up. */
export const ranging = (code: string, count: number): Index => ({
  terms: count > 1 ? [{ code, most: count - 1, scale: 1 }] : [],
  offset: 0,
});

export const plus = (...indices: Index[]): Index => ({
  terms: indices.flatMap(({ terms }) => terms).sort((a, b) => b.scale - a.scale),
  offset: indices.reduce((sum, { offset }) => sum + offset, 0),
});

export const times = ({ terms, offset }: Index, factor: number): Index => ({
  terms: factor === 0 ? [] : terms.map((term) => ({ ...term, scale: term.scale * factor })),
  offset: offset * factor,
});

export const largest = ({ terms, offset }: Index): number =>
  terms.reduce((sum, { most, scale }) => sum + most * scale, offset);

export function codeOf({ terms, offset }: Index): string {
  const parts = terms.map(({ code, scale }) => (scale === 1 ? code : `${code} * ${scale}u`));
  return (offset > 0 || parts.length === 0 ? [...parts, `${offset}u`] : parts).join(' + ');
}

/** Writes the index as high · unit + low, by moving whole terms. */
function separate({ terms, offset }: Index, unit: number): [Index, Index] {
  const high = terms.filter(({ scale }) => scale % unit === 0).map((term) => ({ ...term, scale: term.scale / unit }));
  const low = terms.filter(({ scale }) => scale % unit !== 0);
  return [
    { terms: high, offset: Math.floor(offset / unit) },
    { terms: low, offset: offset % unit },
  ];
}

/** Quotient and remainder. `name` gives an expression a name in the shader. */
export function divide(index: Index, divisor: number, name: (code: string) => string): [Index, Index] {
  const [whole, rest] = separate(index, divisor);
  if (largest(rest) < divisor) return [whole, rest];
  // Terms too small to carry into the quotient stay out of the division.
  const carriesNothing = (unit: number) => divisor % unit === 0 && largest(separate(rest, unit)[1]) < unit;
  const unit = rest.terms.map(({ scale }) => scale).find(carriesNothing) ?? 1;
  const [high, low] = separate(rest, unit);
  const by = divisor / unit;
  const dividend = name(codeOf(high));
  // SwiftShader does not turn a division by a power of two into a shift.
  const quotient = name(by & (by - 1) ? `${dividend} / ${by}u` : `${dividend} >> ${Math.log2(by)}u`);
  const remainder = name(`${dividend} - ${quotient} * ${by}u`);
  return [
    plus(whole, ranging(quotient, Math.floor(largest(high) / by) + 1)),
    plus(times(ranging(remainder, by), unit), low),
  ];
}
