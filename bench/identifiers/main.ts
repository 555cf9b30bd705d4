// The default rules for roles, on the raw corpus files with only the target chosen, against the manifest's marks.
import { join } from 'node:path';
import { packageRoot } from '@/lib/core/package-root';
import { readManifest, type ManifestEntry } from '@/lib/corpus/manifest';
import { ignoredColumns } from '@/lib/corpus/prepare';
import { readTable } from '@/lib/read';
import { fileSource } from '@/lib/read/source';
import { previewTable } from '@/lib/holdout/preview';
import { markdownTable } from '../support/markdown';
import { SHARED } from '../support/reference';

const RULES = [
  ['identifier-column', 'Left out as an identifier'],
  ['text-column', 'Left out as free text'],
  ['restates-target', 'Left out as restating the target'],
  ['suspicious-column', 'Flagged as suspiciously strong'],
];

async function examine(entry: ManifestEntry) {
  // Under its upstream name, since the corpus's own file names often give the target away.
  const name = decodeURIComponent(entry.url.slice(entry.url.lastIndexOf('/') + 1));
  const table = await readTable(fileSource(join(SHARED, 'corpus', entry.file), name), {
    missing: entry.missing,
  });
  const target = entry.target.trim();
  const { notices, candidates, columns, error } = previewTable(table, { target });
  if (error) throw new Error(`${entry.id}: ${error.message}`);
  return {
    entry,
    isCsv: table.format.kind === 'delimited',
    marked: ignoredColumns(entry, table),
    predictors: columns.filter(({ role }) => role === 'predictor').map((column) => column.name),
    place: candidates.findIndex((candidate) => candidate.name === target),
    named: (code: string) =>
      notices.flatMap((notice) => (notice.code === code ? (notice.columns ?? []) : [])),
  };
}

const findings: Awaited<ReturnType<typeof examine>>[] = [];
for (const entry of await readManifest(join(packageRoot(), 'corpus/manifest.json')))
  findings.push(await examine(entry));

const rows = RULES.map(([code, title]) => {
  const calls = findings.flatMap(({ entry, marked, named }) =>
    named(code).map((column) => ({
      name: `${entry.id}: ${column}`,
      hit: marked.includes(column),
    })),
  );
  const alarms = calls.filter(({ hit }) => !hit).map(({ name }) => name);
  return [title, String(calls.length - alarms.length), String(alarms.length), alarms.join('; ')];
});
console.log(markdownTable(['Rule', 'Hits', 'False alarms', 'Which'], rows));

const marked = findings.flatMap(({ marked, predictors }) => marked.map((name) => !predictors.includes(name)));
const places = findings.filter(({ isCsv }) => isCsv).map(({ place }) => place);
const share = (flags: boolean[]) => `${flags.filter(Boolean).length} of ${flags.length}`;
console.log(`Columns in the manifest's ignore lists that are no predictor by default: ${share(marked)}`);
console.log(`CSVs whose target is offered first: ${share(places.map((place) => place === 0))}`);
console.log(
  `CSVs whose target is in the first three: ${share(places.map((place) => place >= 0 && place < 3))}`,
);
