import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpack } from '@/lib/core/plain-data';
import { describeFitted, fitLearner, predictFitted, tellingWords } from '@/lib/evaluation/fitting';
import { Stopwatch } from '@/lib/evaluation/stopwatch';
import { affordableRows, shapeOf } from '@/lib/evaluation/workload';
import { LEARNERS, learnerById } from '@/lib/learners/registry';
import { range } from '@/test/learner-tables';
import { frameOf, problemOf } from '@/test/tables';
import { MOODS, reviews, text } from '@/test/texts';
import { fitText } from './model';
import { bagsOf } from './terms';
import { fitVocabulary, indexOf, weigh } from './vocabulary';

const logistic = learnerById('logistic-regression');
const fit = (problem, rows, learner = logistic) =>
  fitLearner(
    { problem, seed: 1, stopwatch: new Stopwatch() },
    learner,
    frameOf(problem.predictors, range(0, rows)),
    learner.defaults,
  );

/** On the rows from `from` on, given as new rows are: with levels of their own. */
function accuracyOf(fitted, { texts, problem }, from) {
  const { labels } = predictFitted(fitted, frameOf([text('review', texts.slice(from))]));
  return labels.filter((label, row) => label === problem.labels[from + row]).length / labels.length;
}

test('weighs terms by smoothed IDF and sublinear counts', () => {
  // One-letter words have no n-grams. "a" is in 3 texts of 3 and "b" in 2, so their IDFs are 1 and 1 + ln(4/3).
  const bags = [0, 1, 2].map((code) => bagsOf(['a a b', 'b a', 'a c']).of(code));
  const { terms, idfs } = fitVocabulary(bags, 100).vocabulary;
  const cells = { terms: new Int32Array(9), values: new Float32Array(9) };
  expect(weigh(bags[0], indexOf(terms), idfs, cells, 0)).toBe(2);
  const raw = [1 + Math.log(2), 1 + Math.log(4 / 3)];
  raw.forEach((value, i) => expect(cells.values[i]).toBeCloseTo(value / Math.hypot(...raw) / Math.SQRT2, 6));
  expect([...fitVocabulary(bags, 1).texts]).toEqual([3]);
});

test.each(LEARNERS.map((learner) => [learner.id, learner]))(
  '%s reads reviews after it is saved',
  (_, learner) => {
    const table = reviews();
    expect(accuracyOf(unpack(pack(fit(table.problem, 150, learner))), table, 150)).toBeGreaterThan(0.9);
  },
);

test.each([
  ['English', { moods: { ...MOODS, torn: ['middling', 'passable', 'unsure'] } }],
  [
    'Chinese',
    {
      moods: { glad: ['喜欢', '满意', '漂亮'], cross: ['失望', '糟糕', '垃圾'] },
      filler: ['我们', '今天', '这个', '东西', '已经', '收到', '觉得', '非常', '朋友', '时间'],
      space: '',
    },
  ],
])('finds the telling words in %s', (_, options) => {
  const table = reviews({ rows: 300, ...options });
  const fitted = fit(table.problem, 240);
  expect(accuracyOf(fitted, table, 240)).toBeGreaterThan(0.95);
  const [{ column, classes }] = tellingWords(fitted, table.problem.classes);
  expect(column).toBe('review');
  for (const { label, words } of classes)
    expect(
      words
        .slice(0, 3)
        .map(({ word }) => word)
        .sort(),
    ).toEqual(options.moods[label].toSorted());
});

test('a model holds no text, learns nothing from other rows, and takes blanks and unknown words', () => {
  const { problem, texts, labels } = reviews();
  const fitted = fit(problem, 150);
  const bytes = Buffer.from(pack(fitted));
  expect(texts.filter((each) => bytes.includes(each))).toEqual([]);
  const others = text(
    'review',
    texts.map((each, row) => (row < 150 ? each : 'lovely lovely box')),
  );
  expect(bytes.equals(pack(fit(problemOf([others], labels), 150)))).toBe(true);
  const { scores } = predictFitted(fitted, frameOf([text('review', [null, '', 'qqq', 'zz '.repeat(1e5)])]));
  expect(scores.every(Number.isFinite)).toBe(true);
  expect(describeFitted(fitted, ['review'], problem.classes).columns).toEqual([
    `review: score for ${problem.classes[1]}`,
  ]);
});

test('noise scores at chance, in the held-out scores and on new rows', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const filler = range(0, 300).map((i) => `w${i}`);
      const table = reviews({ rows: 600, signal: 0, seed, filler });
      const [rows, { problem }] = [Int32Array.from(range(0, 200)), table];
      const known = {
        labels: problem.labels.slice(0, 200),
        classCount: 2,
        parts: rows.map((row) => row % 5),
      };
      // Scores by machines that had seen their rows would be about 12 standard errors above chance.
      expect(fitText(problem.predictors[0], rows, known).evidence).toBeLessThan(4.5);
      expect(accuracyOf(fit(problem, 200, learnerById('c45')), table, 200)).toBeLessThan(0.59);
    }),
    { numRuns: 12 },
  );
});

test('the inner split keeps a group together, so a writer is not mistaken for a word that helps', () => {
  const { texts, labels } = reviews({ rows: 60, signal: 0, filler: range(0, 300).map((i) => `w${i}`) });
  const groups = Int32Array.from(range(0, 300), (row) => row % 60);
  const copies = problemOf(
    [
      text(
        'review',
        [...groups].map((i) => texts[i]),
      ),
    ],
    [...groups].map((i) => labels[i]),
  );
  const trust = (problem) =>
    Math.abs(describeFitted(fit(problem, 300), ['review'], problem.classes).classes[0].weights[0]);
  expect(trust(copies)).toBeGreaterThan(5);
  expect(trust({ ...copies, groups })).toBeLessThan(2);
});

test('long texts make every learner train on a sample', () => {
  const problem = problemOf([text('essay', ['word '.repeat(200), 'other '.repeat(5000)])], ['a', 'b']);
  // Of the longer text 4,000 characters are read: 2,500 a row, of 6 million in all.
  expect(affordableRows(logistic, shapeOf(problem, logistic, 100_000, 1000))).toBe(2400);
});
