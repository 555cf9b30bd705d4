// The sections that time us beside a peer, one thread each.
import { PYTHON_MODELS } from '@/lib/analysis/script/models';
import { sum } from '@/lib/core/statistics';
import { learnerById } from '@/lib/learners/registry';
import { markdownTable } from '../support/markdown';
import { hasReference, ONEDAL_ALGORITHMS, peerOf } from '../support/peers';
import { readReference, type Entry } from '../support/reference';
import { withOurs, withPeers, type Ours, type Peers } from './processes';
import { formatBytes, formatRatio, formatSeconds, inTurn, ratioLine, type Run, type Section } from './report';
import { generateWorkload, type Workload } from './tables';

/** Against the reference peer. Against the fastest, every algorithm has the usual target. */
const TARGETS: Record<string, number> = { 'random-forest': 4, svm: 4, part: 10 };
const USUAL_TARGET = 2;
const TOGETHER_TARGET = 8;
/** On the wide table these spend their time in dot products, where the peers' vectors are four times as long. */
const WIDE = { algorithms: ['knn', 'svm', 'logistic-regression'], target: 1.5 };
/** GridSearchCV needs about 400 fits for one fold of one table, so tuning draws few tables, and small ones. */
const TUNING = { drawShare: 0.25, mostRows: 2500, mostWork: 60_000 };

const workloadOf = (table: Entry): Workload => ({ table, folds: readReference(table.id).folds });
const drawOf = (run: Run) => run.shuffled().slice(0, run.draw).map(workloadOf);
const namesOf = (workloads: Workload[]) => workloads.map(({ table }) => table.id).join(', ');
const ofJob = (tables: number[][], job: number) => tables.map((seconds) => seconds[job]);
const totals = (tables: number[][]) => tables[0].map((_, job) => sum(ofJob(tables, job)));

function largeAndWide({ folder, seed, rows }: Run): Workload[] {
  return [
    generateWorkload(folder, { rows: rows(8000), columns: 20, classes: 2 }, seed),
    generateWorkload(folder, { rows: 200, columns: rows(1500), classes: 3 }, seed),
  ];
}

/** Each side first does a table that is not counted, for its compiler's sake. */
function afterWarmUp({ folder, seed }: Run, workloads: Workload[], rows = 1000): Workload[] {
  return [generateWorkload(folder, { rows, columns: 10, classes: 3 }, seed), ...workloads];
}

/** Each side's seconds by table and job. */
async function race(
  run: Run,
  workloads: Workload[],
  ourJob: (ours: Ours, workload: Workload) => Promise<number[]>,
  peerJob: (peers: Peers, workload: Workload) => Promise<number[]>,
  warmUpRows?: number,
) {
  const all = afterWarmUp(run, workloads, warmUpRows);
  const peers = await withPeers((side) => inTurn(all, (workload) => peerJob(side, workload)));
  const ours = await withOurs((side) => inTurn(all, (workload) => ourJob(side, workload)));
  const memory = `${formatBytes(ours.peakBytes)} against ${formatBytes(peers.peakBytes)}`;
  return { ours: ours.result.slice(1), peers: peers.result.slice(1), memory };
}

/** Seconds by table. */
interface Timing {
  peer: string;
  seconds: number[];
}

async function timeOnedal(run: Run, workloads: Workload[], ids: string[]): Promise<Map<string, Timing>> {
  const algorithms = ids.filter((id) => ONEDAL_ALGORITHMS.includes(id));
  if (algorithms.length === 0) return new Map();
  const { result } = await withPeers(
    (side) =>
      inTurn(afterWarmUp(run, workloads), (workload) => side('crossValidate', { ...workload, algorithms })),
    'intel.py',
  );
  return new Map(algorithms.map((id, job) => [id, { peer: 'oneDAL', seconds: ofJob(result.slice(1), job) }]));
}

export async function algorithms(run: Run): Promise<Section> {
  const ids = run.algorithms.filter(hasReference);
  if (ids.length === 0) return { lines: [] };
  const [draw, generated] = [drawOf(run), largeAndWide(run)];
  const workloads = [...draw, ...generated];
  const onedal = await timeOnedal(run, workloads, ids);
  const { ours, peers, memory } = await race(
    run,
    workloads,
    async (side, workload) => [
      ...(await side('learn', { ...workload, algorithms: ids })),
      sum(await side('learn', { ...workload, algorithms: ids, together: true })),
    ],
    (side, workload) => side('crossValidate', { ...workload, algorithms: ids }),
  );
  const drawn = [...draw.keys()];
  const wide = workloads.length - 1;
  const over = (tables: number[], seconds: number[]) => sum(tables.map((table) => seconds[table]));

  /** A job's seconds over some tables, beside those of the peer that is fastest over them. */
  function compare(job: number, tables: number[]) {
    const reference = { peer: peerOf(ids[job]), seconds: ofJob(peers, job) };
    const other = onedal.get(ids[job]) ?? reference;
    const { peer, seconds } =
      over(tables, other.seconds) < over(tables, reference.seconds) ? other : reference;
    return { own: over(tables, ofJob(ours, job)), peer, theirs: over(tables, seconds) };
  }
  function lineOf(job: number, tables: number[], target: number, where = '') {
    const { own, peer, theirs } = compare(job, tables);
    return ratioLine(`\`${ids[job]}\`${where}, against ${peer}`, own, theirs, target);
  }

  const together = over(drawn, ofJob(ours, ids.length));
  const references = over(drawn, peers.map(sum));
  const fastest = sum(ids.map((_, job) => compare(job, drawn).theirs));
  const lines = [
    ...ids.flatMap((id, job) => {
      const { own, peer } = compare(job, drawn);
      if (peer === peerOf(id) || !TARGETS[id]) return lineOf(job, drawn, TARGETS[id] ?? USUAL_TARGET);
      const reference = over(drawn, ofJob(peers, job));
      return [
        lineOf(job, drawn, USUAL_TARGET),
        ratioLine(`\`${id}\`, against ${peerOf(id)}`, own, reference, TARGETS[id]),
      ];
    }),
    ...ids.flatMap((id, job) =>
      WIDE.algorithms.includes(id) ? lineOf(job, [wide], WIDE.target, ` at ${workloads[wide].table.id}`) : [],
    ),
    ratioLine(
      `All ${ids.length} together, against the reference peers`,
      together,
      references,
      TOGETHER_TARGET,
      memory,
    ),
  ];
  const rows = ids.map((id, job) => {
    const each = workloads.map((_, table) => compare(job, [table]));
    const ratios = each.map(({ own, theirs }) => theirs / own);
    const worst = ratios.indexOf(Math.min(...ratios.slice(0, draw.length)));
    const cell = (table: number, note: string) =>
      `${formatRatio(ratios[table])} ${each[table].peer} (${note})`;
    return [
      `\`${id}\``,
      `${formatRatio(over(drawn, ofJob(peers, job)) / compare(job, drawn).own)} ${peerOf(id)}`,
      ...generated.map((_, i) => cell(draw.length + i, formatSeconds(each[draw.length + i].own))),
      cell(worst, draw[worst].table.id),
    ];
  });
  const head = [
    'Algorithm',
    'The draw, against the reference peer',
    ...generated.map(({ table }) => `Generated ${table.id}`),
    'Worst of the draw',
  ];
  const detail = [
    `All ${ids.length} together, against the fastest peer of each: ${ratioLine('', together, fastest, TOGETHER_TARGET).measured}.`,
    `The draw: ${namesOf(draw)}.`,
    markdownTable(head, rows),
  ];
  return { lines, detail: detail.join('\n\n') };
}

export async function tuning(run: Run): Promise<Section> {
  const searches = run.algorithms.flatMap((algorithm) => {
    const [{ grid, sensitiveToScale }, model] = [learnerById(algorithm), PYTHON_MODELS.get(algorithm)];
    return grid && model
      ? { algorithm, grid: grid.map(model.parameters), scaled: sensitiveToScale ?? false }
      : [];
  });
  if (searches.length === 0) return { lines: [] };
  const ids = searches.map(({ algorithm }) => algorithm);
  const draw = run
    .shuffled()
    .filter(
      ({ rows, columns, classes }) => rows <= TUNING.mostRows && rows * columns * classes <= TUNING.mostWork,
    )
    .slice(0, Math.ceil(run.draw * TUNING.drawShare))
    .map(workloadOf);
  if (draw.length === 0) throw new Error('The reference folder has no dataset that is small enough.');
  const { ours, peers, memory } = await race(
    run,
    draw,
    (side, workload) => side('learn', { ...workload, algorithms: ids, tuned: true, firstFoldOnly: true }),
    (side, workload) => side('tune', { ...workload, searches }),
    150,
  );
  const [ourTotals, peerTotals] = [totals(ours), totals(peers)];
  const rows = ids.map((id, job) => [
    `\`${id}\``,
    ratioLine(id, ourTotals[job], peerTotals[job], 6).measured,
  ]);
  return {
    lines: [ratioLine('Tuning, against GridSearchCV', sum(ourTotals), sum(peerTotals), 6, memory)],
    detail: `One outer fold of: ${namesOf(draw)}.\n\n${markdownTable(['Tuned', 'Against GridSearchCV'], rows)}`,
  };
}

export async function measures(run: Run): Promise<Section> {
  const [draw, generated] = [drawOf(run), largeAndWide(run)];
  const { ours, peers, memory } = await race(
    run,
    [...draw, ...generated],
    (side, { table }) => side('metaFeatures', { table }),
    (side, { table }) => side('metaFeatures', { table }),
  );
  const [ourTotal, peerTotal] = [ours, peers].map((side) => sum(side.slice(0, draw.length).flat()));
  const rows = generated.map(({ table }, i) => [
    table.id,
    ratioLine(table.id, ours[draw.length + i][0], peers[draw.length + i][0], USUAL_TARGET).measured,
  ]);
  return {
    lines: [ratioLine('All meta-features, against numpy', ourTotal, peerTotal, USUAL_TARGET, memory)],
    detail: markdownTable(['Generated table', 'Meta-features against numpy'], rows),
  };
}
