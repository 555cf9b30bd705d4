/** A piece of a script, with the import lines that it needs. */
export interface Part {
  imports?: string[];
  code: string;
}

const LINE_LENGTH = 100;

/** Users' text enters a script only through here, never in a comment. What cannot be seen is spelled as an escape. */
export function literal(value: string | number | null): string {
  if (typeof value !== 'string') return String(value ?? 'None');
  return JSON.stringify(value).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\U${(character.codePointAt(0) ?? 0).toString(16).padStart(8, '0')}`;
  });
}

export const listOf = (values: readonly (string | number)[]) => `[${values.map(literal).join(', ')}]`;

/** `NAME = [...]`, over as many lines as it needs. */
export function listConstant(name: string, values: readonly (string | number)[]): string {
  const oneLine = `${name} = ${listOf(values)}`;
  if (oneLine.length <= LINE_LENGTH) return oneLine;
  const rows: string[] = [];
  for (const item of values.map((value) => ` ${literal(value)},`)) {
    if (rows.length === 0 || rows[rows.length - 1].length + item.length > LINE_LENGTH) rows.push('   ');
    rows[rows.length - 1] += item;
  }
  return [`${name} = [`, ...rows, ']'].join('\n');
}

/** Lines, without those that a condition switched off. */
export function lines(...all: (string | false | null | undefined)[]): string {
  return all.filter((line) => typeof line === 'string').join('\n');
}

/** The standard library, then other packages; within each, plain imports first. */
export function importBlock(parts: readonly Part[]): string {
  const all = [...new Set(parts.flatMap((part) => part.imports ?? []))].sort();
  const isStandard = (line: string) => /^import \w+$/.test(line);
  const others = all.filter((line) => !isStandard(line));
  const names = new Map<string, string[]>();
  for (const [from, module, , name] of others.map((line) => line.split(' '))) {
    if (from === 'from') names.set(module, [...(names.get(module) ?? []), name]);
  }
  return lines(
    ...all.filter(isStandard),
    '',
    ...others.filter((line) => line.startsWith('import')),
    ...[...names].map(([module, imported]) => `from ${module} import ${imported.join(', ')}`),
  );
}
