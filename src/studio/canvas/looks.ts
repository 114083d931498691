/** How each kind of mark is drawn, in screen pixels. They differ by line, since colour stands for the class. */
export const LOOKS = {
  click: { name: 'Your click', width: 0, dash: [] },
  user: { name: 'Your box', width: 2, dash: [] },
  machine: { name: 'Machine box', width: 1.5, dash: [6, 3] },
  accepted: { name: 'Accepted machine box', width: 1, dash: [] },
  suggestion: { name: 'Suggestion', width: 2, dash: [2, 3] },
} satisfies Record<string, { name: string; width: number; dash: number[] }>;

export type Look = keyof typeof LOOKS;
