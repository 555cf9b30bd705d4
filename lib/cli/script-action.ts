// `whichfit script`: a Python script, with the cleaned files that it reads.
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { candidateName, isSameCandidate } from '@/lib/analysis/candidates';
import { overviewOf } from '@/lib/analysis/pipeline';
import type { Candidate, DoneResult } from '@/lib/analysis/report';
import { cleanedRows, cleanedTable, pythonScript, SCRIPTED_ALGORITHMS } from '@/lib/analysis/script';
import { noScriptMessage } from '@/lib/analysis/script/models';
import { InputError, messageOf } from '@/lib/core/errors';
import { runBenchmark, type Benchmark } from '@/lib/library/runs';
import { fileSource } from '@/lib/read/source';
import { blame, say } from './model-actions';
import { showProgress } from './progress';
import { formatNotices } from './remarks';
import { load, optionsOf, progress, type Flags } from './table-actions';
import { printable } from './text-table';

type ScriptFlags = Flags & { out: string; algorithm?: string; newRows?: string };

const hasScript = ({ algorithm }: Candidate) => SCRIPTED_ALGORITHMS.includes(algorithm);

/** The best result that has a script; of a named algorithm, the tuned one if there is one. */
function chooseResult({ results, verdict }: Benchmark, flags: ScriptFlags): DoneResult {
  const done = results.filter((result) => result.status === 'done');
  const ranked = (verdict ? [verdict.best, ...verdict.standings] : []).flatMap((candidate) =>
    done.filter((result) => isSameCandidate(result, candidate)),
  );
  const scripted = ranked.filter(hasScript);
  const chosen = (flags.algorithm ? scripted.find(({ tuned }) => tuned) : undefined) ?? scripted.at(0);
  if (!chosen) throw new InputError('no-result', 'No algorithm that has a script finished.');
  if (!hasScript(ranked[0])) {
    say(
      `The winner, ${candidateName(ranked[0])}, has no Python script: to keep it, save it with whichfit train. ` +
        `This script is for ${candidateName(chosen)}, the best that has one.`,
    );
  }
  return chosen;
}

export async function script(file: string, flags: ScriptFlags) {
  const { algorithm, out, newRows } = flags;
  if (algorithm && !SCRIPTED_ALGORITHMS.includes(algorithm))
    throw new InputError('no-script', noScriptMessage(algorithm));
  const options = optionsOf({ ...flags, algorithms: algorithm ? [algorithm] : undefined });
  const analysis = await load(file, options).catch(blame(file));
  // The benchmark can take minutes, so unusable rows and folders are refused first.
  const rows = newRows ? await cleanedRows(analysis, fileSource(newRows)).catch(blame(newRows)) : null;
  await mkdir(out, { recursive: true }).catch((error) => {
    throw new InputError('unwritable-folder', `Cannot write to ${out}: ${messageOf(error)}`);
  });
  say(...formatNotices([...overviewOf(analysis).notices, ...(rows?.notices ?? [])]));

  const benchmark = await runBenchmark(analysis, { ...flags, progress }).finally(() => showProgress(''));
  const result = chooseResult(benchmark, flags);
  const stem = join(out, `${basename(file).replace(/(\.[a-z]{1,7})?(\.gz)?$/i, '')}-${result.algorithm}`);
  const files = new Map<string, Iterable<string> | AsyncIterable<string>>([
    [`${stem}.py`, [pythonScript(analysis, result)]],
    [`${stem}.csv`, cleanedTable(analysis, result)],
  ]);
  if (rows) files.set(`${stem}-new-rows.csv`, rows.csv);
  const given = [file, newRows ?? file].find((input) =>
    [...files.keys()].some((path) => resolve(path) === resolve(input)),
  );
  if (given) throw new InputError('unwritable-file', `${given} would be overwritten. Choose another folder.`);
  for (const [path, pieces] of files) await pipeline(pieces, createWriteStream(path));
  say(`Wrote the script for ${candidateName(result)} and what it reads. Run python on these, in this order:`);
  for (const path of files.keys()) console.log(printable(path));
}
