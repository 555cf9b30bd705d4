// Usage: node bench/run.js text
// The text model beside scikit-learn's, on one text column and the same five folds. Equal texts share a fold.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '@/lib/core/package-root';
import { argMax } from '@/lib/core/statistics';
import { SCORERS } from '@/lib/evaluation/metrics';
import { fitText, scoreText } from '@/lib/features/text/model';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { allRows, gatherInts } from '@/lib/table/rows';
import type { CategoryColumn } from '@/lib/table/types';
import { PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import { SHARED } from '../support/reference';

const FOLDS = 5;
const CASES = [
  ['udemy-courses.csv.gz', 'course_title', 'subject'],
  ['alexa-reviews.tsv.gz', 'verified_reviews', 'feedback'],
];

/** Its time includes splitting the texts, and the five inner fits of each fold. */
function ours(column: CategoryColumn, { codes: actual, levels }: CategoryColumn, folds: Int32Array) {
  const [all, classCount] = [allRows(actual.length), levels.length];
  const scores = new Float64Array(all.length * classCount);
  const start = process.cpuUsage();
  for (let fold = 0; fold < FOLDS; fold++) {
    const [train, test] = [
      all.filter((row) => folds[row] !== fold),
      all.filter((row) => folds[row] === fold),
    ];
    const parts = train.map((_, i) => i % FOLDS);
    const { model } = fitText(column, train, { labels: gatherInts(actual, train), classCount, parts });
    scoreText(model, column, test).forEach((own, k) =>
      test.forEach((row, i) => {
        scores[row * classCount + model.classes[k]] = own[i];
        if (classCount === 2) scores[row * classCount] = -own[i];
      }),
    );
  }
  const { user, system } = process.cpuUsage(start);
  const answers = {
    classCount,
    actual,
    scores,
    probabilities: [],
    labels: all.map((row) => argMax(scores, row * classCount, classCount)),
  };
  return {
    name: 'WhichFit',
    accuracy: SCORERS.accuracy(answers),
    auc: SCORERS.auc(answers),
    seconds: (user + system) / 1e6,
  };
}

for (const [file, ...names] of CASES) {
  const types = [{ name: names[1], type: 'nominal' as const }];
  const table = await readTable(fileSource(join(SHARED, 'cases/real', file)), { types });
  const [column, target] = names.map(
    (name) => table.columns.find((each) => each.name === name) as CategoryColumn,
  );
  const folds = column.codes.map((code) => (code + 1) % FOLDS);
  const texts = Array.from(column.codes, (code) => column.levels[code] ?? '');
  const input = JSON.stringify({ texts, labels: [...target.codes], folds: [...folds] });
  const peer = execFileSync(peersPython(), [join(packageRoot(), 'bench/text/peer.py')], {
    input,
    env: PEERS_ENVIRONMENT,
  });
  console.log(file);
  console.table([ours(column, target, folds), ...JSON.parse(peer.toString())]);
}
