import { InputError } from '@/lib/core/errors';

const SAVE = 'Save the table as CSV or .xlsx and use that file.';
const UNPACK = 'Unpack it and use the table inside.';

/** What a file is, by its first bytes. */
const BINARY_KINDS: [RegExp, string, string][] = [
  [
    /^\xd0\xcf\x11\xe0/,
    'an old Excel (.xls) or Office file, or a workbook with a password',
    'Open it and save it as .xlsx or CSV, without a password.',
  ],
  [/^%PDF-/, 'a PDF document', SAVE],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF[^]{4}WEBP)/, 'an image', SAVE],
  [/^SQLite format 3/, 'an SQLite database', 'Export one table as CSV and use that file.'],
  [
    /^(BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|\x1f\x8b|[^]{257}ustar[\0 ])/,
    'an archive',
    UNPACK,
  ],
  [/^\$FL[23]@/, 'an SPSS file', SAVE],
  [/^<stata_dta>/, 'a Stata file', SAVE],
  [/^\0{12}\xc2\xea\x81\x60/, 'a SAS file', SAVE],
  [/^(RD[XA]\d\n|X\n\0\0\0)/, 'an R data file', 'Write the table with write.csv and use that file.'],
  [/^(ARROW1|FEA1)/, 'an Arrow (Feather) file', 'Save the table as Parquet or CSV and use that file.'],
  [/^(\x89HDF|\x93NUMPY|MATLAB \d|\x80[\x02-\x05])/, 'an HDF5, NumPy, MATLAB or pickle file', SAVE],
];

const TEXT_KINDS: [RegExp, string, string][] = [
  [
    /^\s*<(!doctype html|html|head|body|table)[\s>]/i,
    'a web page',
    `If it shows a table, copy that into a spreadsheet. ${SAVE}`,
  ],
  [/^\s*<(\?xml|svg)\s/i, 'an XML document', SAVE],
  [/^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|^\s*\[\s*\[/, 'JSON', SAVE],
  [/^\{\\rtf/, 'a rich-text document', SAVE],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Fetch the real file with "git lfs pull".'],
];

export function notATable(what: string, fix = SAVE): InputError {
  return new InputError('not-a-table', `This is ${what}, not a table that can be read. ${fix}`);
}

function refuseKnown(start: string, kinds: [RegExp, string, string][]): void {
  const kind = kinds.find(([pattern]) => pattern.test(start));
  if (kind) throw notATable(kind[1], kind[2]);
}

export function refuseOtherBinary(start: string): void {
  refuseKnown(start, BINARY_KINDS);
}

export function refuseOtherText(sample: string): void {
  const start = sample.slice(0, 4096);
  refuseKnown(start, TEXT_KINDS);
  const controls = start.match(/[\x01-\x08\x0e-\x19]/g)?.length ?? 0;
  if (controls > 2 + start.length / 50) throw notATable('a binary file');
}
