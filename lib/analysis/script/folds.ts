// The part of a script that splits the rows as the analysis did: by the same rule, with Python's own shuffle.
import { FOLD_COUNT } from '@/lib/evaluation/folds';
import type { ColumnSummary } from '@/lib/roles/types';
import type { Analysis } from '../pipeline';
import { lines, listConstant, listOf, literal, type Part } from './python';
import { noticed } from './reading';

/** A recognised time column orders the folds whatever its role. */
export function foldColumns({ task: { dataset, holdout } }: Analysis): (ColumnSummary | undefined)[] {
  const names = [holdout.foldColumn, holdout.time?.forward && holdout.time.column];
  return names.map((wanted) => dataset.columns.find(({ name }) => name === wanted));
}

/** Sets `groups`: a code for each row, by the group column, by copies of a row, or by both. Twins' codes are listed. */
function groupStatements(analysis: Analysis): Part {
  const { holdout, problem } = analysis.task;
  if (holdout.twins?.apart && problem.groups) {
    const codes = listConstant('groups', [...problem.groups]).replace(/^/gm, '    ');
    return {
      code: lines(
        '    # Rows that nearly repeat each other share a code, and stay in one fold.',
        codes,
        '    groups = np.array(groups)',
      ),
    };
  }
  const column = holdout.subject?.apart && holdout.subject.column;
  const hasCopies = holdout.copies?.apart;
  const copies = 'x.groupby(list(x), dropna=False).ngroup().to_numpy()  # copies of a row stay in one fold';
  if (!column) return { code: `    groups = ${copies}` };
  const merged = noticed(analysis, 'merged-levels').includes(column);
  const code = `    groups = pd.factorize(cells[${literal(column)}]${merged ? '.map(simplify, na_action="ignore")' : ''})[0]
    groups = np.where(groups < 0, groups.max() + np.cumsum(groups < 0), groups)  # a blank is its own group`;
  if (!hasCopies) return { code };
  return {
    imports: ['from scipy.sparse import csr_array', 'from scipy.sparse.csgraph import connected_components'],
    code: `${code}
    copies = ${copies}
    holds = csr_array((np.ones(len(y)), (groups, copies)))
    groups = connected_components(holds @ holds.T)[1][groups]`,
  };
}

/** An expression for the time column's cells as numbers that grow with time. */
export function timesExpression({ task: { problem } }: Analysis, { name, type }: ColumnSummary): string {
  const cells = `cells[${literal(name)}]`;
  if (type === 'date') return `to_days(${cells})`;
  if (type === 'numeric') return `to_number(${cells})`;
  if (type !== 'ordinal') return `${cells}.rank(method="dense").astype(float)`;
  const ranks = listOf([...new Set(problem.times)]);
  return `pd.Series(pd.factorize(${cells}.map(simplify, na_action="ignore"))[0], cells.index).map(dict(enumerate(${ranks})))`;
}

function forwardFolds(analysis: Analysis, time: ColumnSummary): Part {
  const groups = analysis.task.problem.groups && groupStatements(analysis);
  return {
    imports: groups?.imports,
    code: lines(
      `    """${FOLD_COUNT + 1} periods of about equal size; each but the first is tested after all before it."""`,
      time.type === 'ordinal' && '    # The list ranks the levels, taken in order of first appearance.',
      `    times = ${timesExpression(analysis, time)}.to_numpy()`,
      time.missing > 0 &&
        '    times = np.where(np.isnan(times), np.nanmin(times), times)  # a blank counts as earliest',
      groups?.code,
      `    cuts = np.sort(times)[np.arange(1, ${FOLD_COUNT + 1}) * len(times) // ${FOLD_COUNT + 1}]`,
      '    starts = np.unique(np.maximum(cuts, np.unique(times)[1]))',
      '    for fold, (start, end) in enumerate(zip(starts, [*starts[1:], np.inf])):',
      '        train, test = times < start, (times >= start) & (times < end)',
      groups &&
        `        # New groups are tested, and a share of the others, whose earlier rows are then withheld.
        test &= ~np.isin(groups, groups[train]) | (groups % ${FOLD_COUNT} == fold)
        train &= ~np.isin(groups, groups[test])`,
      '        if train.any() and test.any():',
      '            yield np.flatnonzero(train), np.flatnonzero(test)',
    ),
  };
}

function foldStatements(analysis: Analysis): Part {
  const { plan, seed } = analysis;
  const [given, time] = foldColumns(analysis);
  if (given) {
    return {
      imports: ['from sklearn.model_selection import PredefinedSplit'],
      code: `    return PredefinedSplit(pd.factorize(cells[${literal(given.name)}])[0]).split()`,
    };
  }
  if (time) return forwardFolds(analysis, time);
  const groups = plan.scheme === 'grouped' ? groupStatements(analysis) : null;
  const splitter = groups ? 'StratifiedGroupKFold' : 'StratifiedKFold';
  return {
    imports: [`from sklearn.model_selection import ${splitter}`, ...(groups?.imports ?? [])],
    code: lines(
      groups?.code,
      `    return ${splitter}(${plan.splits.length}, shuffle=True, random_state=${seed % 2 ** 32}).split(x, y${groups ? ', groups' : ''})`,
    ),
  };
}

/** Defines `folds`, which gives pairs of training and test rows. */
export function foldsPart(analysis: Analysis): Part {
  const { imports, code } = foldStatements(analysis);
  return { imports, code: lines('def folds(cells, x, y):', code) };
}
