import Table from 'cli-table3';

const BORDERS = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
];
const RULES = ['left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'];
const chars = { ...Object.fromEntries([...BORDERS, ...RULES].map((part) => [part, ''])), middle: '  ' };

/** Users' text must not steer the terminal, so control characters are shown as spaces. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

/** `alignment` has an l or an r for each column. */
export function formatTable(head: string[], alignment: string, rows: string[][]): string {
  const colAligns = [...alignment].map((side) => (side === 'r' ? 'right' : 'left'));
  const table = new Table({
    head,
    chars,
    colAligns,
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(...rows.map((row) => row.map(printable)));
  return table.toString().replace(/ +$/gm, '');
}
