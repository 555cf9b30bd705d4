// Clock times and durations. Both become hours.

export interface ParsedTime {
  /** With two parts read as hours and minutes. */
  hours: number;
  /** `short` is 12:30, which may also be minutes and seconds. `single` is one amount with a unit, such as 45 min. */
  form: 'short' | 'long' | 'single';
}

const LONGEST_TIME = 60;
/** It starts with a figure, has a colon or a unit, and has no dash but its sign. */
const MAY_BE_TIME = /^[-+]?(?=[\dP])[^-:a-zA-Z]*[:a-zA-Z][^-]*$/;
const CLOCK =
  /^([+-])?(?:(-?\d+)(?: days?,? \+?|d ?|\.(?=\d\d:\d\d:)))?(\d{1,7}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?(?:([ap])\.? ?m\.?|h|hrs?|Uhr|Z)?$/i;
const WHOLE_HOUR = /^(1[0-2]|0?[1-9])(?:\.([0-5]\d))? ?([ap])\.?m\.?$/i;
const AMOUNT = String.raw`(\d+(?:[.,]\d+)?)`;
const ISO_DURATION = new RegExp(`^(-)?P(?:${AMOUNT}D)?(?:T(?:${AMOUNT}H)?(?:${AMOUNT}M)?(?:${AMOUNT}S)?)?$`);
const IN_WORDS = new RegExp(
  `^(-)?${['d|days?', 'h|hrs?|hours?', 'm|mins?|minutes?', 's|secs?|seconds?'].map((unit) => `(?:${AMOUNT} ?(?:${unit}),? ?)?`).join('')}$`,
  'i',
);
const HOURS_IN = [24, 1, 1 / 60, 1 / 3600];

const amountOf = (text = '0') => Number(text.replace(',', '.'));
const onDial = (hour: number, half: string) => (hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0);

function fromClock([, sign, days, lead, middle, last, fraction, half]: RegExpExecArray): ParsedTime | null {
  if (half && +lead > 12) return null;
  const isMinutes = last === undefined && fraction !== undefined;
  const [hour, minute, second] = isMinutes ? [0, +lead, +middle] : [+lead, +middle, +(last ?? 0)];
  const clock = (half ? onDial(hour, half) : hour) + minute / 60 + (second + amountOf(fraction)) / 3600;
  // pandas and Python write a negative duration as whole days back, and then a time forward.
  const negated = sign === '-' ? -1 : 1;
  const hours = days === undefined ? negated * clock : negated * 24 * +days + clock;
  return { hours, form: last === undefined && !isMinutes && !half && !days ? 'short' : 'long' };
}

export function parseTime(cell: string): ParsedTime | null {
  if (cell.length > LONGEST_TIME || !MAY_BE_TIME.test(cell)) return null;
  const text = cell.replace(/\s+/g, ' ');
  let parts;
  if ((parts = CLOCK.exec(text))) return fromClock(parts);
  if ((parts = WHOLE_HOUR.exec(text)))
    return { hours: onDial(+parts[1], parts[3]) + amountOf(parts[2]) / 60, form: 'long' };
  if (!(parts = ISO_DURATION.exec(text) ?? IN_WORDS.exec(text))) return null;
  const amounts = parts.slice(2);
  const given = amounts.filter(Boolean).length;
  const hours = amounts.reduce((sum, amount, place) => sum + amountOf(amount) * HOURS_IN[place], 0);
  if (given === 0) return null;
  return { hours: parts[1] ? -hours : hours, form: given > 1 || text.includes('P') ? 'long' : 'single' };
}

/** A workbook's or Parquet file's time or duration as text. */
export function spellTime(milliseconds: number): string {
  const whole = Math.round(Math.abs(milliseconds));
  const two = (value: number) => String(Math.floor(value)).padStart(2, '0');
  const fraction = whole % 1000 === 0 ? '' : `.${String(whole % 1000).padStart(3, '0')}`;
  return `${milliseconds < 0 ? '-' : ''}${two(whole / 3_600_000)}:${two((whole / 60_000) % 60)}:${two((whole / 1000) % 60)}${fraction}`;
}
