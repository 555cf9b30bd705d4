import { countOf, formatList } from '@/components/ui/format';
import type { AnalysisOptions } from '@/lib/analysis/options';

const NAMES_SHOWN = 3;

function brief(names: string[]): string {
  const rest = names.length - NAMES_SHOWN;
  return formatList(rest > 0 ? [...names.slice(0, NAMES_SHOWN), `${rest} more`] : names);
}

/** How a run differs from the defaults, in a few phrases. */
export function describeOptions(options: AnalysisOptions): string {
  const { encoding, delimiter, skipRows, header, decimal, dateOrder, missing } = options;
  const phrases = [
    options.sheet && `sheet ${options.sheet}`,
    options.targetBins && `target cut into ${options.targetBins}`,
    options.positiveClass && `positive class ${options.positiveClass}`,
    options.ignore?.length && `without ${brief(options.ignore)}`,
    options.keep?.length && `keeping ${brief(options.keep)}`,
    options.types?.length && `type set for ${brief(options.types.map(({ name }) => name))}`,
    options.group && `grouped by ${options.group}`,
    options.sameSubjects && 'same subjects',
    options.time && `in order of ${options.time}`,
    options.shuffle && !options.time && 'shuffled rows',
    options.foldColumn && `folds from ${options.foldColumn}`,
    options.algorithms && countOf(options.algorithms.length, 'algorithm'),
    options.tune && 'tuned',
    options.allRows && 'all rows',
    options.notMissing?.length && `${brief(options.notMissing)} not missing`,
    options.skipRagged && 'without ragged rows',
    options.asIs && 'read as it is',
    options.seed !== undefined && `seed ${options.seed}`,
    [encoding, delimiter, skipRows, header, decimal, dateOrder, missing].some(
      (value) => value !== undefined,
    ) && 'own format settings',
  ];
  return phrases.filter(Boolean).join(' · ') || 'defaults';
}
