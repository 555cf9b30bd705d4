// The sections that time us beside a peer, one thread each.
import { PYTHON_MODELS } from '@/lib/analysis/script/models';
import { sum } from '@/lib/core/statistics';
import { learnerById } from '@/lib/learners/registry';
import { markdownTable } from '../support/markdown';
import { hasReference, peerOf } from '../support/peers';
import { readReference, type Entry } from '../support/reference';
import { withOurs, withPeers, type Ours, type Peers } from './processes';
import { formatBytes, formatRatio, formatSeconds, inTurn, ratioLine, type Run, type Section } from './report';
import { generateWorkload, type Workload } from './tables';

const TARGETS: Record<string, number> = { 'random-forest': 4, svm: 4, part: 10 };
const USUAL_TARGET = 2;
/** GridSearchCV needs about 400 fits for one fold of one table, so tuning draws few tables, and small ones. */
const TUNING = { drawShare: 0.25, mostRows: 2500, mostWork: 60_000 };

const workloadOf = (table: Entry): Workload => ({ table, folds: readReference(table.id).folds });
const drawOf = (run: Run) => run.shuffled().slice(0, run.draw).map(workloadOf);
const namesOf = (workloads: Workload[]) => workloads.map(({ table }) => table.id).join(', ');
const totals = (tables: number[][]) => tables[0].map((_, job) => sum(tables.map((seconds) => seconds[job])));

function largeAndWide({ folder, seed, rows }: Run): Workload[] {
  return [
    generateWorkload(folder, { rows: rows(8000), columns: 20, classes: 2 }, seed),
    generateWorkload(folder, { rows: 200, columns: rows(1500), classes: 3 }, seed),
  ];
}

/** Each side's seconds by table and job. Both first do a table that is not counted, for their compilers' sake. */
async function race(
  run: Run,
  workloads: Workload[],
  ourJob: (ours: Ours, workload: Workload) => Promise<number[]>,
  peerJob: (peers: Peers, workload: Workload) => Promise<number[]>,
  warmUpRows = 1000,
) {
  const all = [
    generateWorkload(run.folder, { rows: warmUpRows, columns: 10, classes: 3 }, run.seed),
    ...workloads,
  ];
  const peers = await withPeers((side) => inTurn(all, (workload) => peerJob(side, workload)));
  const ours = await withOurs((side) => inTurn(all, (workload) => ourJob(side, workload)));
  const memory = `${formatBytes(ours.peakBytes)} against ${formatBytes(peers.peakBytes)}`;
  return { ours: ours.result.slice(1), peers: peers.result.slice(1), memory };
}

export async function algorithms(run: Run): Promise<Section> {
  const ids = run.algorithms.filter(hasReference);
  if (ids.length === 0) return { lines: [] };
  const [draw, generated] = [drawOf(run), largeAndWide(run)];
  const { ours, peers, memory } = await race(
    run,
    [...draw, ...generated],
    async (side, workload) => [
      ...(await side('learn', { ...workload, algorithms: ids })),
      sum(await side('learn', { ...workload, algorithms: ids, together: true })),
    ],
    async (side, workload) => {
      const seconds = await side('crossValidate', { ...workload, algorithms: ids });
      return [...seconds, sum(seconds)];
    },
  );
  const names = [...ids.map((id) => `\`${id}\`, against ${peerOf(id)}`), `All ${ids.length} together`];
  const [ourTotals, peerTotals] = [ours, peers].map((side) => totals(side.slice(0, draw.length)));
  const lines = names.map((name, job) =>
    job < ids.length
      ? ratioLine(name, ourTotals[job], peerTotals[job], TARGETS[ids[job]] ?? USUAL_TARGET)
      : ratioLine(name, ourTotals[job], peerTotals[job], 4, memory),
  );
  const rows = names.map((name, job) => {
    const ratios = ours.map((seconds, table) => peers[table][job] / seconds[job]);
    const worst = ratios.indexOf(Math.min(...ratios.slice(0, draw.length)));
    return [
      name,
      ...generated.map(
        (_, i) => `${formatRatio(ratios[draw.length + i])} (${formatSeconds(ours[draw.length + i][job])})`,
      ),
      `${formatRatio(ratios[worst])} (${draw[worst].table.id})`,
    ];
  });
  const head = ['Algorithm', ...generated.map(({ table }) => `Generated ${table.id}`), 'Worst of the draw'];
  return { lines, detail: `The draw: ${namesOf(draw)}.\n\n${markdownTable(head, rows)}` };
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
