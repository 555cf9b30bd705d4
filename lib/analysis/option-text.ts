// How lists and column types are spelled in a flag or a query parameter.

/** Comma-separated names. `\,` is a comma inside a name. */
export function splitList(text: string): string[] {
  return text.split(/(?<!\\),/).map((name) => name.replaceAll('\\,', ',').trim());
}

/** `zip=nominal` or `size=ordinal:S<M<L`. Null for anything else. */
export function parseTypeOption(item: string): { name: string; type: string; levels?: string[] } | null {
  const [, name, type, levels] = /^(.*?)=(\w+)(?::(.+))?$/s.exec(item) ?? [];
  return type ? { name, type, levels: levels?.split('<').map((level) => level.trim()) } : null;
}
