import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { createRandom } from '@/lib/core/random';
import type { TableFile } from '../support/reference';

const BATCH_ROWS = 1000;
const FIRST_MOMENT = Date.UTC(2019, 0, 1);
const SPAN_SECONDS = 6 * 365 * 86_400;

/** Writes a CSV of ids, currencies and timestamps, each in two forms. Few cells repeat, and none is a plain number. */
export function generateLedger(folder: string, rows: number, seed: number): TableFile {
  const id = `ledger-${rows}`;
  const random = createRandom(seed, 'ledger');
  const { below } = random;
  const hex = (digits: number) =>
    below(16 ** digits)
      .toString(16)
      .padStart(digits, '0');
  const moment = () => new Date(FIRST_MOMENT + 1000 * below(SPAN_SECONDS)).toISOString();
  const amounts = (locale: string, currency: string) => {
    const { format } = new Intl.NumberFormat(locale, { style: 'currency', currency });
    return () => format((random.fraction() < 0.03 ? -1 : 1) * Math.exp(7 + 1.5 * random.normal()));
  };
  const columns: Record<string, () => string> = {
    customer: () => `C-${String(below(10_000_000)).padStart(7, '0')}`,
    order: () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(6)}${hex(6)}`,
    price: amounts('en-US', 'USD'),
    balance: amounts('de-DE', 'EUR'),
    ordered: () => moment().replace('.000', ''),
    shipped: () => moment().replace(/^(\d+)-(\d+)-(\d+)T(\d+:\d+).*/, '$3/$2/$1 $4'),
    class: () => (random.fraction() < 0.3 ? 'returned' : 'kept'),
  };
  const file = join(folder, `${id}.csv`);
  const handle = openSync(file, 'w');
  const write = (lines: string[][]) => writeSync(handle, `${Papa.unparse(lines, { newline: '\n' })}\n`);
  write([Object.keys(columns)]);
  const row = () => Object.values(columns).map((cell) => cell());
  for (let done = 0; done < rows; done += BATCH_ROWS)
    write(Array.from({ length: Math.min(BATCH_ROWS, rows - done) }, row));
  closeSync(handle);
  return { id, file, format: 'csv', target: 'class', ignore: [], missing: [] };
}
