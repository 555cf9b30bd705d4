import { writeFile } from 'node:fs/promises';
import { createRandom } from '@/lib/core/random';
import type { Engine } from './engine';

function practiceCsv(): string {
  const random = createRandom(0, 'warm-up');
  const rows = Array.from({ length: 400 }, () => {
    const values = Array.from({ length: 8 }, () => random.normal());
    const label = values[0] + values[1] * values[2] + random.normal() > 0 ? 'yes' : 'no';
    return [...values.map((value) => value.toFixed(3)), 'xyz'[random.below(3)], label].join();
  });
  return ['a,b,c,d,e,f,g,h,i,class', ...rows].join('\n');
}

/** Takes the warm processes through a whole analysis, so that the first real one meets compiled code. */
export function warmUp(engine: Engine): Promise<void> {
  return engine.scratch.withPath(async (path) => {
    const csv = practiceCsv();
    await writeFile(path, csv);
    const input = { file: { path, fileName: 'practice.csv', bytes: csv.length }, options: {} };
    await Promise.all(
      engine.small.processes.map(async (process) => {
        await process.call('preview', input);
        const { description, estimates } = await process.call('describe', { ...input, recommender: 'pnn' });
        await process.call('recommend', { ...input, description, recommender: 'trials' });
        for (const { algorithm, tuned } of estimates) {
          if (!tuned) await process.call('run', { ...input, candidate: { algorithm, tuned } });
        }
      }),
    );
  });
}
