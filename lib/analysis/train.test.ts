import { describe, expect, test } from 'vitest';
import { sum } from '@/lib/core/statistics';
import { takeFile } from '@/lib/model/checks';
import { Predictions } from '@/lib/model/predict';
import { ruleOf, withWish } from '@/lib/model/rule';
import { bytesSource } from '@/lib/read/source';
import { analyse, benchmark, csvOf, modelOf, runsOf } from '@/test/analyses';

async function predict(model, csv) {
  const pass = new Predictions(model, await takeFile(model.intake, bytesSource('new.csv', Buffer.from(csv))));
  const predictions = await pass.all();
  const actual = csv
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').at(-1));
  return { predictions, actual, ...pass.remarks() };
}

/** One row in fifty is a claim, and five columns say nearly the same thing, which makes naive Bayes far too sure. */
const claims = (random) => {
  const risk = random.normal();
  const echoes = [1, 2, 3, 4, 5].map((j) => [`x${j}`, (risk + 0.3 * random.normal()).toFixed(3)]);
  return {
    ...Object.fromEntries(echoes),
    class: random.fraction() < 1 / (1 + Math.exp(5 - 1.6 * risk)) ? 'yes' : 'no',
  };
};

describe('on a table with few positives', () => {
  const [training, fresh] = [csvOf(4000, claims), csvOf(12_000, claims, 2)];

  test('probabilities add up to what happens', async () => {
    const { predictions, actual, measured } = await predict(
      await modelOf(await analyse(training), 'naive-bayes'),
      fresh,
    );
    const happened = actual.filter((label) => label === 'yes').length;
    expect(
      Math.abs(sum(predictions.map(({ probabilities }) => probabilities.yes)) / happened - 1),
    ).toBeLessThan(0.25);
    const share = happened / actual.length;
    expect(measured.logLoss).toBeLessThan(-share * Math.log(share) - (1 - share) * Math.log(1 - share));
  });

  test('of the algorithms that tie, the one with the best probabilities is recommended', async () => {
    const { verdict, results } = await benchmark(training, {
      algorithms: ['naive-bayes', 'logistic-regression', 'knn'],
    });
    const tied = results.filter(
      ({ algorithm }) => verdict.standings.find((each) => each.algorithm === algorithm).tiedWithBest,
    );
    expect(tied.length).toBeGreaterThan(1);
    expect(verdict.best.algorithm).toBe(tied.toSorted((a, b) => a.logLoss - b.logLoss)[0].algorithm);
  });

  test.each([undefined, 0.3])(
    "the SVM's labels follow its printed probabilities, at threshold %s",
    async (threshold) => {
      const model = withWish(await modelOf(await analyse(training), 'svm'), { threshold });
      const { predictions, rule } = await predict(model, fresh);
      expect(rule.text).toContain(`"yes" is ${rule.threshold} or more`);
      expect(rule.threshold).toBeCloseTo(threshold ?? training.match(/yes/g).length / 4000, 4);
      expect(predictions.map(({ label }) => label)).toEqual(
        predictions.map(({ probabilities }) => (probabilities.yes >= rule.threshold ? 'yes' : 'no')),
      );
    },
  );
});

describe('what a threshold promises holds on new rows', () => {
  const leaving = (random) => {
    const [a, b, c] = [random.normal(), random.normal(), random.normal()];
    return { a, b, c, class: a + 0.6 * b + 1.2 * random.normal() > 1.4 ? 'yes' : 'no' };
  };
  const fresh = csvOf(5000, leaving, 99);

  test.each(['c45', 'part', 'knn', 'random-forest', 'blend'])('for %s', async (algorithm) => {
    const misses = [];
    for (const seed of [1, 2, 3]) {
      const trained = await modelOf(
        await analyse(csvOf(1500, leaving, seed), { algorithms: ['knn', 'naive-bayes'] }),
        algorithm,
      );
      for (const recall of [0.4, 0.6, 0.75]) {
        const model = withWish(trained, { recall });
        const { predictions, actual } = await predict(model, fresh);
        const found = predictions
          .filter((_, row) => actual[row] === 'yes')
          .map(({ label }) => Number(label === 'yes'));
        const { expected } = ruleOf(model.summary);
        expect(expected.recall).toBeGreaterThanOrEqual(recall);
        misses.push(Math.abs(sum(found) / found.length - expected.recall));
      }
    }
    // 290 positive rows give a recall a standard error of 0.03.
    expect(Math.max(...misses)).toBeLessThan(0.1);
  });
});

test('a tuned model predicts with the settings that its result shows', async () => {
  const ring = (random) => {
    const [x, y] = [random.normal(), random.normal()];
    return { x, y, class: x * x + y * y + random.normal() > 1.4 ? 'out' : 'in' };
  };
  const analysis = await analyse(csvOf(200, ring));
  const [{ result }] = await runsOf(analysis, [{ algorithm: 'svm', tuned: true }]);
  const { predictor, summary } = await modelOf(analysis, 'svm', true);
  expect(new Set(result.foldSettings.map((settings) => JSON.stringify(settings))).size).toBeGreaterThan(1);
  expect([predictor.members[0].fitted.settings, summary.promise.score]).toEqual([
    result.settings,
    result.score,
  ]);
});

test("a known subject's rows use what is known of it, a new subject's do not, and both are counted", async () => {
  const order = (first) => (random, row) => {
    const vendor = first + (row % 80);
    return {
      vendor: `V${vendor}`,
      amount: random.normal().toFixed(2),
      class: Math.sin(vendor ** 2) > 0 ? 'late' : 'on time',
    };
  };
  const model = await modelOf(await analyse(csvOf(640, order(0))), 'logistic-regression');
  const { predictions, actual, notices } = await predict(model, csvOf(80, order(50), 2));
  expect(predictions.slice(0, 30).map(({ label }) => label)).toEqual(actual.slice(0, 30));
  for (const { probabilities } of predictions.slice(30))
    expect(Math.abs(probabilities.late - 0.5)).toBeLessThan(0.2);
  expect(notices).toContainEqual(
    expect.objectContaining({
      message: expect.stringMatching(/^30 rows have a "vendor" that is known.* 50 a new one/),
    }),
  );
});

test('new rows that fall short of the promise get a warning, and others do not', async () => {
  const rule = (sign) => (random) => {
    const x = random.normal();
    return { x, class: sign * x + 0.3 * random.normal() > 0 ? 'up' : 'down' };
  };
  const model = await modelOf(await analyse(csvOf(400, rule(1))), 'logistic-regression');
  const levels = async (sign) =>
    (await predict(model, csvOf(200, rule(sign), 2))).notices.map(({ level }) => level);
  expect([await levels(1), await levels(-1)]).toEqual([['info'], ['warning']]);
});
