import { writeFile } from 'node:fs/promises';
import { timeLimitOf } from '@/lib/analysis/defaults';
import { drive } from '@/lib/analysis/driver';
import { createRandom } from '@/lib/core/random';
import type { Engine } from './engine';
import type { HandedCorpus } from './process/corpus';

function practiceCsv(): string {
  const random = createRandom(0, 'warm-up');
  const rows = Array.from({ length: 200 }, () => {
    const values = Array.from({ length: 8 }, () => random.normal());
    const label = values[0] + values[1] * values[2] + random.normal() > 0 ? 'yes' : 'no';
    return [...values.map((value) => value.toFixed(3)), 'xyz'[random.below(3)], label].join();
  });
  return ['a,b,c,d,e,f,g,h,i,class', ...rows].join('\n');
}

/** Takes the warm processes through a whole analysis, so that the first real one meets compiled code. */
export function warmUp(engine: Engine, corpus: HandedCorpus): Promise<void> {
  return engine.scratch.withPath(async (path) => {
    const csv = practiceCsv();
    await writeFile(path, csv);
    const input = { file: { path, fileName: 'practice.csv', bytes: csv.length }, options: {} };
    await Promise.all(
      engine.small.processes.map(async (process) => {
        await process.call('preview', input);
        const { description, estimates } = await process.call('describe', {
          ...input,
          corpus,
          recommender: 'pnn',
        });
        await process.call('profile', input);
        await process.call('recommend', { ...input, corpus, description, recommender: 'trials' });
        const work = {
          candidates: estimates.filter(({ tuned }) => !tuned),
          folds: description.evaluation.folds,
        };
        await drive(
          { ...work, timeLimit: timeLimitOf({}) },
          { lanes: 1, perform: (step) => process.call('perform', { ...input, step }) as never },
          {
            explain: (error) => {
              throw error;
            },
          },
        );
      }),
    );
  });
}
