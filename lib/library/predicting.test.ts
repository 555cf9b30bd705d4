import { expect, test } from 'vitest';
import { takeFile } from '@/lib/model/checks';
import { BLOCK_ROWS } from '@/lib/model/predict';
import { bytesSource } from '@/lib/read/source';
import { analyse, csvOf, modelOf } from '@/test/analyses';
import { withPredictions } from './predicting';

const review = (random, row) => ({
  size: random.below(50),
  text: `it was ${row % 2 ? 'really good' : 'rather bad'} on day ${random.below(900)}`,
  class: row % 2 ? 'a' : 'b',
});

test('threads give the bytes and the counts that one gives, with free text too', async () => {
  const options = { target: 'class', keep: ['text'], types: [{ name: 'text', type: 'text' }] };
  const model = await modelOf(await analyse(csvOf(100, review), options), 'logistic-regression');
  expect(model.intake.columns.map(({ type }) => type)).toContain('text');
  const csv = csvOf(4 * BLOCK_ROWS + 1, (random, row) => {
    const { size, text } = review(random, row);
    return { size, text: row % 1000 ? text : '' };
  });
  const rows = await takeFile(model.intake, bytesSource('new', Buffer.from(csv)));
  const predict = (threads) =>
    withPredictions(model, rows, threads, async (pass) => {
      let text = '';
      for await (const piece of pass.csv()) text += piece;
      return { text, counts: pass.remarks().counts };
    });
  const [one, two] = [await predict(1), await predict(2)];
  expect(two.text === one.text).toBe(true);
  expect(two.counts).toEqual(one.counts);
  expect(Math.abs(one.counts[0].rows - 2 * BLOCK_ROWS)).toBeLessThan(100);
});
