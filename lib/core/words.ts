// Splits text into words, in any script.
import { once } from './memo';

/** Runs of letters or digits, and the marks that carry a mood. */
const RUNS = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'\p{L}+)?|\p{Extended_Pictographic}|[!?]/gu;
const WITHOUT_SPACES =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

const segmenter = once(() => new Intl.Segmenter('und', { granularity: 'word' }));

/** Whether any of the text is in a script that puts no spaces between words. */
export function lacksSpaces(text: string): boolean {
  return WITHOUT_SPACES.test(text);
}

/** In lower case. `Intl.Segmenter` takes nine times as long as the pattern, so it gets only the runs that need it. */
export function wordsIn(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase().replaceAll('’', "'");
  const runs: string[] = plain.match(RUNS) ?? [];
  if (!lacksSpaces(plain)) return runs;
  return runs.flatMap((run) =>
    lacksSpaces(run) ? Array.from(segmenter().segment(run), ({ segment }) => segment) : run,
  );
}
