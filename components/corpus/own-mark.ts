import { INK } from '@/components/charts/theme';

/** How the user's datasets are drawn among the corpus's. No algorithm has this colour. */
export const OWN_MARK = { color: INK, shape: 'star', large: true } as const;

/** Only the user's newest datasets have their names written, or the names would hide the chart. */
export const OWN_NAMED = 4;
