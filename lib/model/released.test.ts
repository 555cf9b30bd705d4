// Each released format's file, with what its own release printed for some rows. Never write these files again.
// Format 1 is a blend of every learner, trained on 90 generated rows with numbers, levels, dates, text and subjects.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bytesSource } from '@/lib/read/source';
import { takeFile } from './checks';
import { decodeModel } from './file';
import { Predictions } from './predict';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

test.each(['format-1'])('a file of %s gives the answers that it gave when it was saved', async (name) => {
  const model = decodeModel(fixture(`${name}.model`));
  const { rows, answers } = JSON.parse(fixture(`${name}.json`));
  const found = await new Predictions(
    model,
    await takeFile(model.intake, bytesSource('new.csv', Buffer.from(rows))),
  ).all();
  expect(found.map(({ label, probabilities }) => [label, ...Object.values(probabilities)])).toEqual(
    answers.map(([label, ...chances]) => [label, ...chances.map((chance) => expect.closeTo(chance, 5))]),
  );
});
