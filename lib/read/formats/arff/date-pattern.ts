import { DAY_MILLISECONDS, daysOf, fullYear, spellDate } from '../../cells/dates';
import { monthNumber } from '../../cells/months';

/** More fields than a date has could take long to match. */
const MOST_FIELDS = 12;

/** Rewrites a date in ISO 8601. ARFF gives its pattern in the letters of Java's SimpleDateFormat. */
export function isoRewriter(pattern: string): (text: string) => string {
  const fields: string[] = [];
  const source = pattern.replace(
    /'([^']*)'|([A-Za-z])\2*|[^]/g,
    (part, literal?: string, letter?: string) => {
      if (!letter) return (literal === '' ? "'" : (literal ?? part)).replace(/[^\w\s]/g, '\\$&');
      fields.push(letter);
      if ('aEG'.includes(letter) || (letter === 'M' && part.length > 2)) return '([A-Za-z]+)';
      if ('zZX'.includes(letter)) return '(\\S{1,9})';
      const digits = letter === 'y' && part.length !== 2 ? 4 : 'DS'.includes(letter) ? 3 : 2;
      return `(\\d{1,${Math.min(9, Math.max(part.length, digits))}})`;
    },
  );
  if (fields.length > MOST_FIELDS || source.length > 1000) return (text) => text;
  const matcher = new RegExp(`^${source}$`);
  return (text) => {
    const match = matcher.exec(text);
    if (!match) return text;
    const field = (letters: string, otherwise: string) =>
      match[fields.findIndex((letter) => letters.includes(letter)) + 1 || -1] ?? otherwise;
    const [year, month] = [fullYear(+field('y', '1970'), field('y', '1970').length), field('M', '1')];
    const days =
      fields.includes('D') && !fields.includes('d')
        ? daysOf(year, 1, 1) + +field('D', '1') - 1
        : daysOf(year, Number(month) || monthNumber(month), +field('d', '1'));
    if (Number.isNaN(days)) return text;
    const day = spellDate(new Date(days * DAY_MILLISECONDS));
    const [hour, minute, second] = ['HhkK', 'm', 's'].map((letters) => field(letters, '0').padStart(2, '0'));
    const time = `${hour === '24' ? '00' : hour}:${minute}:${second}.${field('S', '0').padStart(3, '0')}${field('a', '')}${field('zZX', '')}`;
    return time === '00:00:00.000' ? day : `${day} ${time.replace('.000', '')}`;
  };
}
