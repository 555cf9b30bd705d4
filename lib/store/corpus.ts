import type { ShippedCorpus } from '@/lib/corpus/shipped';
import type { CorpusDataset } from '@/lib/recommend/types';
import type { Database } from './database';
import { parseDocument } from './documents';

const HASH_KEY = 'corpus-hash';
/** The calibration and the evidence. */
const LEARNED_KEY = 'corpus-learned';
type Details = Omit<CorpusDataset, 'id' | 'title' | 'family' | 'results' | 'tuned'>;

function rowsOf({ id, title, family, results, tuned, ...details }: CorpusDataset, position: number) {
  const resultRows = [results, tuned].flatMap((scoresById) =>
    Object.entries(scoresById).map(([algorithm, scores], place) => ({
      dataset_id: id,
      algorithm,
      tuned: scoresById === tuned,
      position: place,
      accuracy: scores.accuracy,
      balanced_accuracy: scores.balancedAccuracy,
      macro_f1: scores.macroF1,
      auc: scores.auc,
      seconds: scores.seconds,
    })),
  );
  return { dataset: { id, position, title, family, details: JSON.stringify(details) }, resultRows };
}

/** Replaces the stored corpus, unless it already has this hash. Says whether it did. */
export function syncCorpus({ prisma }: Database, hash: string, load: () => ShippedCorpus): Promise<boolean> {
  return prisma.$transaction(async (tx) => {
    await tx.$executeRaw`select pg_advisory_xact_lock(hashtext('whichfit corpus'))`;
    if (await tx.setting.findFirst({ where: { key: HASH_KEY, value: hash } })) return false;
    const { datasets, ...learned } = load();
    const rows = datasets.map(rowsOf);
    await tx.corpusDataset.deleteMany();
    await tx.corpusDataset.createMany({ data: rows.map(({ dataset }) => dataset) });
    // One parameter, where createMany would bind some fifty thousand.
    const results = JSON.stringify(rows.flatMap(({ resultRows }) => resultRows));
    await tx.$executeRaw`insert into corpus_results
      select * from json_populate_recordset(null::corpus_results, ${results}::json)`;
    await tx.setting.deleteMany({ where: { key: { in: [HASH_KEY, LEARNED_KEY] } } });
    await tx.setting.createMany({
      data: [
        { key: HASH_KEY, value: hash },
        { key: LEARNED_KEY, value: JSON.stringify(learned) },
      ],
    });
    return true;
  });
}

export async function readCorpusHash({ prisma }: Database): Promise<string> {
  return (await prisma.setting.findUniqueOrThrow({ where: { key: HASH_KEY } })).value;
}

export async function readCorpus({ prisma }: Database): Promise<ShippedCorpus> {
  const learned = await prisma.setting.findUniqueOrThrow({ where: { key: LEARNED_KEY } });
  const rows = await prisma.corpusDataset.findMany({
    orderBy: { position: 'asc' },
    include: { results: { orderBy: { position: 'asc' }, omit: { datasetId: true, position: true } } },
  });
  const datasets = rows.map(({ id, title, family, details, results }) => {
    const dataset: CorpusDataset = {
      id,
      title,
      family,
      ...parseDocument<Details>(details),
      results: {},
      tuned: {},
    };
    for (const { algorithm, tuned, ...scores } of results)
      dataset[tuned ? 'tuned' : 'results'][algorithm] = scores;
    return dataset;
  });
  return { ...parseDocument<Omit<ShippedCorpus, 'datasets'>>(learned.value), datasets };
}
