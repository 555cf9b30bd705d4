// What the pages say about a finished run: the verdict, the blend, classes, columns and words.
import { expect, test } from '@playwright/test';
import Papa from 'papaparse';
import { createRandom } from '@/lib/core/random';
import { Client } from '@/test/client';
import { MOODS, reviews } from '@/test/texts';
import {
  button,
  chooseFile,
  csvOf,
  download,
  expectAccessible,
  heading,
  resultRows,
  runToVerdict,
  upload,
  visit,
} from './support/journey';

const SCALE = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];
const QUESTION = 'How satisfied were you with our service in the';

test.describe('a survey that is ranked by log loss', () => {
  let report;
  test.beforeAll(async ({ baseURL }) => {
    const random = createRandom(1, 'survey');
    const survey = csvOf(`${QUESTION} spring,${QUESTION} autumn,plan,class`, 400, (row) => {
      const step = [3, 3, 0, 4, 1, 2, 3][row % 7];
      const plan = random.fraction() < (step + 0.5) / 5 ? 'gold' : 'plain';
      return [
        (step + random.normal()).toFixed(2),
        (step + 2 * random.normal()).toFixed(2),
        plan,
        SCALE[step],
      ];
    });
    const algorithms = 'oner,naive-bayes,logistic-regression,blend';
    report = await new Client(baseURL).analyse(survey, {
      name: 'survey.csv',
      metric: 'log-loss',
      algorithms,
    });
  });
  const resultOf = (id) => report.results.find(({ algorithm }) => algorithm === id);

  test('has its verdict on a phone’s first screen, then the blend and the forecast', async ({ page }) => {
    await page.setViewportSize({ width: 375, height: 667 });
    await visit(page, `/datasets/${report.id}`);
    await expect(page.getByText(report.verdict.headline)).toBeInViewport({ ratio: 1 });
    const best = resultOf(report.verdict.best.algorithm);
    await expect(resultRows(page).filter({ hasText: 'Recommended' })).toContainText(best.logLoss.toFixed(3));
    await expect(resultRows(page).last()).toContainText('OneR');
    await expect(page.getByRole('figure', { name: 'Leaderboard' })).not.toContainText(/\d{3}%/);
    expect(report.runs[0].best).toEqual({ ...report.verdict.best, score: best.score });

    const weights = await page
      .getByRole('list', { name: 'Members of the blend' })
      .getByText(/%$/)
      .allTextContents();
    expect(weights).toEqual(resultOf('blend').members.map(({ weight }) => `${(100 * weight).toFixed(0)}%`));
    await expect(page.getByRole('table', { name: 'What the blend adds' })).toContainText(
      resultOf(report.verdict.bestSingle.algorithm).logLoss.toFixed(3),
    );
    // The forecast is of the AUC, so that is what stands beside it.
    await expect(heading(page, 'Predicted against measured')).toBeVisible();
    await expect(
      page.getByRole('table', { name: 'Shortlist' }).getByRole('row', { name: 'Naive Bayes' }),
    ).toContainText(resultOf('naive-bayes').auc.toFixed(3));
    await expectAccessible(page);
  });

  test('shows its classes in their order, whole names, and each level’s effect', async ({ page }) => {
    await visit(page, `/datasets/${report.id}?tab=detail&algorithm=logistic-regression`);
    const matrix = page.getByRole('group', { name: 'Confusion matrix' });
    await expect(matrix.getByRole('rowheader')).toHaveText(SCALE);
    await expect(page.getByRole('table', { name: /of each class/ }).getByRole('rowheader')).toHaveText(SCALE);
    await expect(page.getByText('Average precision')).toBeVisible();
    await expect(page.getByText('The settings that predict')).toBeVisible();
    await expect(page.getByRole('figure', { name: 'Can its chances be trusted?' })).toContainText(
      'Came true',
    );
    await expect(page.getByText(/^Rise in log loss when/)).toBeVisible();
    const importance = page.getByRole('figure', { name: 'Which columns matter' });
    await expect(importance.getByRole('listitem').first()).toContainText(`${QUESTION} spring`);
    await expect(importance).toContainText(`${QUESTION} autumn`);

    await page.getByLabel('Chance of').selectOption('Strongly agree');
    const chanceOf = async (plan) =>
      parseFloat(
        await page
          .getByRole('figure', { name: 'plan' })
          .locator('li', { hasText: plan })
          .getByText('%')
          .innerText(),
      );
    expect(await chanceOf('gold')).toBeGreaterThan(await chanceOf('plain'));
    await expect(page.getByRole('rowheader', { name: 'plan = gold' })).toBeVisible();
    await expectAccessible(page);

    await page.getByRole('tab', { name: 'Data' }).click();
    await expect(page.getByRole('listitem').filter({ hasText: /%$/, visible: true })).toContainText(SCALE);
  });
});

test('a file of reviews reaches a verdict, its telling words and predictions', async ({ page }) => {
  const { texts, labels } = reviews();
  await upload(
    page,
    'reviews.csv',
    csvOf('review,class', texts.length, (row) => [texts[row], labels[row]]),
  );
  // Every review holds a word of its mood.
  await expect(await runToVerdict(page)).toContainText(/expect (9\d|100)\.\d% accuracy/);

  await button(page, 'See it in detail').click();
  for (const [mood, words] of Object.entries(MOODS)) {
    const shown = page.getByRole('list', { name: `Words for ${mood}` }).getByRole('listitem');
    await expect(shown.first()).toBeVisible();
    expect((await shown.allTextContents()).slice(0, 3).sort()).toEqual(words.toSorted());
  }

  await page.getByRole('tab', { name: 'Predict' }).click();
  await expect(page.getByText('Drop the new rows here')).toBeVisible();
  await chooseFile(page, 'new.csv', 'review\nwhat a lovely thing this was\nthe box was broken after a day\n');
  const { text } = await download(page, button(page, 'Download the predictions'));
  const predicted = Papa.parse(text.trim(), { header: true }).data.map((row) => row.predicted_class);
  expect(predicted).toEqual(['glad', 'cross']);
});
