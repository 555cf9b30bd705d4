// Compares the learners that neither paper has with their peers, on the same encoded rows. See docs/quality.md.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Command } from 'commander';
import { number } from '@/lib/cli/flags';
import { packageRoot } from '@/lib/core/package-root';
import { createRandom } from '@/lib/core/random';
import { argMax, mean, sum } from '@/lib/core/statistics';
import { dealParts } from '@/lib/evaluation/parts';
import { encode, fitEncoder, withHeldOutShares } from '@/lib/features/encoding';
import { LEARNERS } from '@/lib/learners/registry';
import { countClasses, gatherInts } from '@/lib/table/rows';
import { splitOf } from '../quality/split';
import { markdownTable, verdictOf } from '../support/markdown';
import { PEERS_ENVIRONMENT, peersPython } from '../support/peers';
import { readManifest } from '../support/reference';

const MOST_WORK = 200_000;
/** The peers' stratified inner splits need this many rows of each class. */
const LEAST_CLASS_ROWS = 5;
const TARGETS = { points: -0.5, speed: 2 };
const CUSHION = 0.01;

const { draw, seed } = new Command('npm run bench:members --')
  .option('--draw <n>', 'how many corpus datasets to draw', number, 24)
  .option('--seed <n>', 'which draw', number, 1)
  .parse()
  .opts<{ draw: number; seed: number }>();
const python = peersPython();
const members = LEARNERS.flatMap((learner) =>
  learner.input === 'encoded' && learner.encoding === 'smooth' ? learner : [],
);

// The first table only warms both sides up.
const tables = [];
for (const entry of createRandom(seed, 'draw').shuffle(readManifest())) {
  if (tables.length > draw) break;
  if (entry.rows * entry.columns * entry.classes > MOST_WORK) continue;
  const { problem, train, test } = await splitOf(entry);
  const [labels, classCount] = [gatherInts(problem.labels, train), problem.classes.length];
  if (Math.min(...countClasses(labels, classCount)) < LEAST_CLASS_ROWS) continue;
  const frame = { columns: problem.predictors, rows: train };
  const encoder = fitEncoder(frame, labels, classCount, 'smooth');
  const known = { labels, classCount, seed, parts: () => dealParts(problem, train, seed) };
  const input = withHeldOutShares(encoder, frame, encode(encoder, frame), known);
  tables.push({
    training: { ...known, input, sources: encoder.outputs.map(({ source }) => source) },
    test: encode(encoder, { ...frame, rows: test }),
    actual: [...gatherInts(problem.labels, test)],
  });
}

type Answers = Record<string, { seconds: number; scores: ArrayLike<number> }>;

const ours = tables.map(({ training, test }): Answers => {
  const answers = members.map((learner) => {
    const start = process.cpuUsage();
    const { scores } = learner.predict(learner.fit(training, learner.defaults), test);
    const { user, system } = process.cpuUsage(start);
    return [learner.id, { seconds: (user + system) / 1e6, scores }];
  });
  return Object.fromEntries(answers);
});
const requests = tables.map(({ training, test }) =>
  JSON.stringify({
    algorithms: members.map(({ id }) => id),
    labels: [...training.labels],
    train: training.input.columns.map((values) => [...values]),
    test: test.columns.map((values) => [...values]),
  }),
);
const peers: Answers[] = execFileSync(python, [join(packageRoot(), 'bench/members/peers.py')], {
  input: requests.join('\n'),
  env: PEERS_ENVIRONMENT,
  encoding: 'utf8',
  maxBuffer: 2 ** 30,
})
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const counted = tables.slice(1);
function figuresOf(side: Answers[], id: string) {
  const each = counted.map(({ actual, training: { classCount } }, table) => {
    const { scores, seconds } = side[table + 1][id];
    const right = actual.map((label, row) => Number(argMax(scores, row * classCount, classCount) === label));
    const losses = actual.map((label, row) => -Math.log(Math.max(1e-6, scores[row * classCount + label])));
    return { accuracy: mean(right), logLoss: mean(losses), seconds };
  });
  return {
    points: 100 * mean(each.map(({ accuracy }) => accuracy)),
    logLoss: Math.exp(mean(each.map(({ logLoss }) => Math.log(logLoss + CUSHION)))),
    seconds: sum(each.map(({ seconds }) => seconds)),
  };
}

const rows = members.map(({ id }) => {
  const [own, peer] = [figuresOf(ours, id), figuresOf(peers, id)];
  const [points, speed] = [own.points - peer.points, peer.seconds / own.seconds];
  const met = verdictOf(points >= TARGETS.points && speed >= TARGETS.speed);
  return [`\`${id}\``, points.toFixed(2), (own.logLoss / peer.logLoss).toFixed(3), speed.toFixed(1), met];
});
const head = [
  `${counted.length} datasets`,
  'Accuracy, points from the peer’s',
  'Log loss over its',
  'Times as fast',
  'Met',
];
console.log(markdownTable(head, rows));
console.log(`Met: at least ${TARGETS.points} points, and ${TARGETS.speed} times as fast.`);
