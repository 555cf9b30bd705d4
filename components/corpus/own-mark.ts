import { INK } from '@/components/charts/theme';

/** How the user's datasets are drawn among the corpus's. No algorithm has this colour. */
export const OWN_MARK = { color: INK, shape: 'star' } as const;
