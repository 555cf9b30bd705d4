import { createRandom } from '@/lib/core/random';
import { nominal, problemOf } from './tables';

export const text = (name, cells) => ({ ...nominal(name, cells), type: 'text' });

const FILLER =
  'the a it was this and very quite my our thing item box day week after before with from here'.split(' ');
export const MOODS = { glad: ['splendid', 'lovely', 'superb'], cross: ['broken', 'dreadful', 'useless'] };

/** Reviews of filler, of which the share `signal` also hold a word of their class. */
export function reviews({
  rows = 200,
  signal = 1,
  seed = 1,
  moods = MOODS,
  filler = FILLER,
  space = ' ',
} = {}) {
  const random = createRandom(seed);
  const pick = (items) => items[random.below(items.length)];
  const labels = Array.from({ length: rows }, () => pick(Object.keys(moods)));
  const texts = labels.map((label) => {
    const words = Array.from({ length: 8 }, () => pick(filler));
    if (random.fraction() < signal) words.splice(random.below(8), 0, pick(moods[label]));
    return words.join(space);
  });
  return { texts, labels, problem: problemOf([text('review', texts)], labels) };
}
