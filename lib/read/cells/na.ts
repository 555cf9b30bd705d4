// "NA" is what R writes for a missing cell. It is also Namibia, North America and sodium.
import { countOf, quoteSome } from '@/lib/core/wording';
import type { Findings } from './findings';
import { isMissing } from './missing';
import { orderOnScale } from './scales';
import type { Spellings } from './spellings';

const SALES_REGIONS = /^(EU|EMEA|APAC|LATAM)$/;
const ANSWERS = /^(?:YES|NO|TRUE|FALSE|MALE|FEMALE|POS|NEG|PASS|FAIL|GOOD|BAD|LOW|HIGH|OK)$/;
const MOST_CODES = 1000;

export interface NaClues {
  /** What the user says are values. */
  notMissing: ReadonlySet<string>;
  /** NA stands among the file's numbers or dates, so it is the file's mark of a missing cell. */
  marksGaps: boolean;
}

function naIsCode({ texts, counts }: Spellings, marksGaps: boolean): boolean {
  const others = texts.filter((text) => !isMissing(text));
  const pairs = others.filter((text) => /^[A-Z]{2}$/.test(text));
  const isAnswer = pairs.length === 2 && pairs.includes('NO') && pairs.some((code) => /SI|OK|JA/.test(code));
  if (isAnswer) return false;
  if (pairs.length >= 2 && pairs.length >= 0.8 * others.length) return true;
  if (others.some((text) => SALES_REGIONS.test(text))) return true;

  // Otherwise it must be written like the others, and be about as common as one of them.
  if (marksGaps || others.length < 2 || others.length > MOST_CODES) return false;
  const areCodes = others.every((text) => /^[A-Z]{1,6}$/.test(text) && !ANSWERS.test(text));
  if (!areCodes || others.every((text) => text.length === 1) || orderOnScale(others)) return false;
  const cellsOf = (text: string) => counts[texts.indexOf(text)];
  return 4 * cellsOf('NA') >= others.map(cellsOf).sort((a, b) => a - b)[others.length >> 1];
}

/** Which spellings are missing cells in a column of categories. */
export function gapsAmong(
  name: string,
  spellings: Spellings,
  { notMissing, marksGaps }: NaClues,
  findings: Findings,
): (text: string) => boolean {
  const { texts, counts } = spellings;
  const na = notMissing.has('NA') ? -1 : texts.indexOf('NA');
  const keepsNa = na >= 0 && naIsCode(spellings, marksGaps);
  if (keepsNa) findings.add('na-category', name, quoteSome(texts.filter(Boolean)));
  else if (na >= 0) findings.add('na-missing', name, countOf(counts[na], 'cell'));
  return (text) => text === '' || (isMissing(text) && !notMissing.has(text) && !(keepsNa && text === 'NA'));
}
