/** What pandas and R write for a missing cell. These alone count when a file is read as it is. */
const USUAL = new Set(['', '?', 'NA', 'N/A', 'NaN', 'nan', 'null', 'NULL']);
const ANYWHERE =
  /^(?:n\/a|n\.a\.|<na>|null|\\N|#(?:N\/A|NV|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!))$/i;
/** Of the marks above. It spares a column of identifiers the search. */
const LONGEST_MARK = 7;
const AMONG_NUMBERS = /^(?:[-–—−.?*_/#]+|na|nan|nat|n\.?d\.?|[+-]?(?:inf|infinity|∞))$/i;
const NO_ANSWER =
  /^(?:unknown|unk|missing|nil|tbd|error|blank|empty|undefined|no data|not (?:available|applicable|known|recorded))$/i;

export function isUsualMissing(text: string): boolean {
  return USUAL.has(text);
}

/** Missing in a column of any type. */
export function isMissing(text: string): boolean {
  return text.length <= LONGEST_MARK && (USUAL.has(text) || ANYWHERE.test(text));
}

/** Missing among numbers or dates, although it can be a category elsewhere, as "-" is beside "+". */
export function isNoNumber(text: string): boolean {
  return isMissing(text) || AMONG_NUMBERS.test(text);
}

/** Missing among numbers or dates, but a class of its own if the column is the target. */
export function isNoAnswer(text: string): boolean {
  return NO_ANSWER.test(text);
}
