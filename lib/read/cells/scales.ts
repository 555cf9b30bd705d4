/** A scale of one quality, from its opposite through the middle to itself. */
function twoSided(low: string, high: string): string {
  const lows = [
    'extremely|completely|totally',
    'very|strongly|highly',
    '',
    'mostly|moderately',
    'somewhat|fairly|tend to',
    'slightly',
  ];
  const step = (degrees: string, pole: string) =>
    degrees
      .split('|')
      .flatMap((degree) =>
        pole.split('|').flatMap((word) => [`${degree} ${word}`.trim(), `${word} ${degree}`.trim()]),
      )
      .join('|');
  const neither = low
    .split('|')
    .flatMap((word) =>
      ['nor', 'or'].flatMap((nor) => [`neither ${high} ${nor} ${word}`, `neither ${word} ${nor} ${high}`]),
    );
  const middle = ['neutral', 'neither', 'undecided', ...neither].join('|');
  return [
    ...lows.map((degree) => step(degree, low)),
    middle,
    ...lows.toReversed().map((degree) => step(degree, high)),
  ].join(',');
}

/** Steps from lowest to highest; bars separate the spellings of one step. */
const SCALES = [
  twoSided('disagree', 'agree'),
  twoSided('dissatisfied|unsatisfied', 'satisfied'),
  twoSided('unlikely', 'likely'),
  twoSided('unimportant', 'important'),
  twoSided('unhappy', 'happy'),
  twoSided('difficult|hard', 'easy'),
  twoSided('negative', 'positive'),
  twoSided('uncomfortable', 'comfortable'),
  'none|no|zero,very low|vlow|lowest,low|lo|lower,below average|lower middle|medium low,medium|med|mid|middle|moderate|average|avg|normal|intermediate,above average|upper middle|medium high,high|hi|higher|upper,very high|vhigh|highest,extreme|critical|urgent',
  'terrible|awful|very poor|very bad,poor|bad,below average,fair,average|ok|okay|neutral|satisfactory,above average,good,very good|vgood,great,excellent,outstanding',
  'never,almost never|very rarely,rarely|seldom,occasionally,sometimes,often|frequently,very often|very frequently,usually|most of the time,almost always,always',
  'never,yearly|annually,quarterly,monthly,weekly,daily',
  'none|absent|no|normal,minimal|trace,mild|slight|minor|light,moderate,marked|major|serious|heavy,severe,very severe|extreme|critical',
  'not at all,slightly|a little,somewhat,moderately,quite a bit,very|very much|a lot,extremely',
  ...['important', 'satisfied', 'likely', 'useful', 'confident', 'familiar', 'interested'].map((word) =>
    [
      `not at all ${word}|not ${word} at all`,
      `not ${word}`,
      ...['not very ', 'slightly ', 'somewhat ', 'moderately ', '', 'very ', 'extremely '].map(
        (degree) => degree + word,
      ),
    ].join(','),
  ),
  'tiny|very small|extra small,small,medium|med|mid|midsize,large|big,very large|extra large|huge',
  'xxs,xs,s,m,l,xl,xxl|2xl,xxxl|3xl',
  'much worse,worse,somewhat worse|slightly worse,same|the same|about the same|no change,somewhat better|slightly better,better,much better',
  'novice,beginner|basic,intermediate,advanced,expert',
  'very easy,easy,medium|moderate|normal,hard|difficult,very hard|very difficult',
  'very weak,weak,medium|moderate,strong,very strong',
  'cold,cool,mild,warm,hot',
  'first|1st,second|2nd,third|3rd,fourth|4th,fifth|5th',
].map(
  (scale) =>
    new Map(scale.split(',').flatMap((step, rank) => step.split('|').map((word) => [word, rank] as const))),
);

const FEWEST_STEPS = 3;
const MOST_STEPS = 13;

/** "1 - Strongly_Disagree" is "strongly disagree". */
function scaleWord(level: string): string {
  return level
    .toLowerCase()
    .replace(/^\d+ ?[-=.:)] ?| ?\(\d+\)$/, '')
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

/** The levels from lowest to highest, if they are different steps of one common English scale. */
export function orderOnScale(levels: readonly string[], fewest = FEWEST_STEPS): string[] | null {
  if (levels.length < fewest || levels.length > MOST_STEPS) return null;
  const words = levels.map(scaleWord);
  for (const scale of SCALES) {
    const ranks = words.map((word) => scale.get(word) ?? -1);
    if (ranks.includes(-1) || new Set(ranks).size < ranks.length) continue;
    return levels.toSorted((a, b) => ranks[levels.indexOf(a)] - ranks[levels.indexOf(b)]);
  }
  return null;
}
