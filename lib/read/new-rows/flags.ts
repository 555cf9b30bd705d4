// The spellings of yes and no, which change whenever a table passes through another program.
const YES = /^(?:1(?:[.,]0+)?|true|t|yes|y|on|wahr|ja|vrai|oui|verdadero|verdadeiro|vero|s[iíì]|sim)$/i;
const NO = /^(?:0(?:[.,]0+)?|false|f|no|n|off|falsch|nein|nee|faux|non|falso|não)$/i;

export function flagOf(text: string): 0 | 1 | undefined {
  return YES.test(text) ? 1 : NO.test(text) ? 0 : undefined;
}

/** Finds the level that is the same answer in another spelling. -1 if there is none, or the levels are no flag. */
export function flagFinder(levels: readonly string[]): (text: string) => number {
  const flags = levels.map(flagOf);
  const isPure = !flags.includes(undefined);
  const isFlag = isPure || [0, 1].every((answer) => flags.filter((flag) => flag === answer).length === 1);
  // Beside a third level, such as "maybe" or "2", a digit may be the code of any of them.
  const isPlain = (text: string) => isPure || !/\d/.test(text);
  return (text) => {
    const flag = flagOf(text);
    if (!isFlag || flag === undefined || !isPlain(text)) return -1;
    const level = flags.indexOf(flag);
    return level >= 0 && isPlain(levels[level]) ? level : -1;
  };
}
