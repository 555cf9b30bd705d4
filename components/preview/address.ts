// The choices are kept after the # of the address. That part is never sent, so no server or proxy limits its length.
import type { AnalysisOptions } from '@/lib/analysis/options';

const PREFIX = '#options=';

export function fragmentOf(options: AnalysisOptions): string {
  return PREFIX + encodeURIComponent(JSON.stringify(options));
}

/** Undefined where there are none, or they have been cut short. The server checks the rest. */
export function optionsIn(fragment: string): AnalysisOptions | undefined {
  if (!fragment.startsWith(`${PREFIX}%7B`)) return undefined;
  try {
    return JSON.parse(decodeURIComponent(fragment.slice(PREFIX.length)));
  } catch {
    return undefined;
  }
}
