import type { WinnerCount } from '../evidence-types';

/**
 * As published by Smith, Woo, Ciesielski and Ibrahim (2001), for 57 UCI datasets that include the 46
 * their network was trained on. They are shown for comparison, always under the paper's name.
 */
export const PAPER_TOP_K = [0.77, 0.95, 0.98];

export const PAPER_WINNERS: WinnerCount[] = [
  { algorithm: 'ibk', actual: 9, classified: 2, accuracy: 0.22 },
  { algorithm: 'c45', actual: 15, classified: 7, accuracy: 0.47 },
  { algorithm: 'part', actual: 3, classified: 9, accuracy: 1 },
  { algorithm: 'naive-bayes', actual: 18, classified: 21, accuracy: 1 },
  { algorithm: 'oner', actual: 5, classified: 5, accuracy: 1 },
  { algorithm: 'kernel-density', actual: 7, classified: 13, accuracy: 1 },
];
