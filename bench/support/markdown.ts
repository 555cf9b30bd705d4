/** A Markdown table that also reads well in a terminal. */
export function markdownTable(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = head.map((title, j) => Math.max(3, title.length, ...rows.map((row) => row[j].length)));
  const lines = [head, widths.map((width) => '-'.repeat(width)), ...rows];
  return `${lines.map((cells) => `| ${cells.map((cell, j) => cell.padEnd(widths[j])).join(' | ')} |`).join('\n')}\n`;
}

export const verdictOf = (met: boolean) => (met ? 'yes' : '**NO**');
