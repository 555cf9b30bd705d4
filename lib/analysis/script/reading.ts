// The part of a script that turns the user's file into the columns that we learned from.
import { isGeneratedName } from '@/lib/read/names';
import { isMissing, isUsualMissing } from '@/lib/read/cells/missing';
import { isNumberColumn, type ColumnType } from '@/lib/table/types';
import type { Analysis } from '../pipeline';
import { lines, listConstant, listOf, literal, type Part } from './python';

const MISSING_MARKS = ['', '?', 'NA', 'N/A', 'n/a', 'NaN', 'nan', 'null', 'NULL', '#N/A', '<NA>', '\\N'];

export function predictorNames({ task }: Analysis, type: ColumnType): string[] {
  return task.problem.predictors.filter((column) => column.type === type).map(({ name }) => name);
}

/** The columns that notices with this code name. */
export function noticed({ task }: Analysis, code: string): string[] {
  return task.notices.flatMap((notice) => (notice.code === code ? (notice.columns ?? []) : []));
}

/** Whether a column that is used has a name that we gave it, so that columns must be named by position. */
function needsNames(analysis: Analysis): boolean {
  const { columns, format } = analysis.task.dataset;
  const renamed = new Set(noticed(analysis, 'repeated-names'));
  const isOurs = (name: string) => isGeneratedName(name) || renamed.has(name);
  return format.header === false || columns.some(({ name, role }) => role !== 'ignored' && isOurs(name));
}

function missingMarks({ task, options }: Analysis): string[] {
  const isMark = options.asIs ? isUsualMissing : isMissing;
  const isLevel = (text: string) =>
    task.problem.classes.includes(text) ||
    task.problem.predictors.some((column) => !isNumberColumn(column) && column.levels.includes(text));
  return [...MISSING_MARKS.filter((text) => isMark(text) && !isLevel(text)), ...(options.missing ?? [])];
}

export function columnConstants(analysis: Analysis): string {
  const { dataset, problem } = analysis.task;
  const ordinal = problem.predictors.flatMap((column) =>
    column.type === 'ordinal' ? `    ${literal(column.name)}: ${listOf(column.levels)},` : [],
  );
  const constantOf = (name: string, type: ColumnType) =>
    predictorNames(analysis, type).length > 0 && listConstant(name, predictorNames(analysis, type));
  return lines(
    `FILE = ${literal(dataset.name.split(/[\\/]/).at(-1) ?? '')}`,
    needsNames(analysis) &&
      listConstant(
        'HEADINGS',
        dataset.columns.map(({ name }) => name),
      ),
    `TARGET = ${literal(dataset.target)}`,
    listConstant('CLASSES', problem.classes),
    constantOf('NUMERIC', 'numeric'),
    constantOf('DATES', 'date'),
    ordinal.length > 0 && lines('ORDINAL = {  # lowest level first', ...ordinal, '}'),
    constantOf('NOMINAL', 'nominal'),
    listConstant('MISSING', missingMarks(analysis)),
  );
}

function loadStatement({ task: { dataset, notices } }: Analysis): Part {
  const { kind, delimiter, encoding = 'utf-8', skipRows, header, sheet } = dataset.format;
  const codec = literal(/^utf-?8$/.test(encoding) ? 'utf-8-sig' : encoding);
  const layout = `skiprows=${skipRows ?? 0}, header=${header === false ? 'None' : 0}, dtype=str, na_filter=False`;
  if (kind === 'parquet') return { packages: ['pyarrow'], code: 'cells = pd.read_parquet(file)' };
  if (kind === 'xlsx') {
    return { packages: ['openpyxl'], code: `cells = pd.read_excel(file, ${literal(sheet ?? 0)}, ${layout})` };
  }
  if (kind === 'arff') {
    return {
      imports: ['import arff', 'import re'],
      packages: ['liac-arff'],
      code: lines(
        `text = file.read().decode(${codec}, "replace")`,
        '# liac-arff takes no range after a numeric type.',
        String.raw`content = arff.loads(re.sub(r"(?im)^(@attribute\s.*\s)(integer|real|numeric)\s*[\[(].*$", r"\1real", text))`,
        'cells = pd.DataFrame(content["data"], columns=[name for name, _ in content["attributes"]])',
      ),
    };
  }
  const separator = delimiter === ' ' ? String.raw`r"\s+"` : literal(delimiter ?? ',');
  const hasRowNames = notices.some(({ code }) => code === 'row-names');
  return {
    code: lines(
      'cells = pd.read_csv(',
      `    file, sep=${separator}, skipinitialspace=True, encoding=${codec}, encoding_errors="replace",`,
      `    ${hasRowNames ? '' : 'index_col=False, '}${layout},`,
      hasRowNames ? ').reset_index()' : ')',
    ),
  };
}

function readCells(analysis: Analysis): Part {
  const { gzipped } = analysis.task.dataset.format;
  const load = loadStatement(analysis);
  return {
    ...load,
    imports: [...(load.imports ?? []), ...(gzipped ? ['import gzip'] : [])],
    code: lines(
      'def read_cells(path):',
      '    """The table as text, with NaN for a missing cell."""',
      `    with ${gzipped ? 'gzip.' : ''}open(path, "rb") as file:`,
      ...load.code.split('\n').map((line) => `        ${line}`),
      needsNames(analysis)
        ? '    cells = cells.iloc[:, : len(HEADINGS)].set_axis(HEADINGS[: cells.shape[1]], axis=1)'
        : String.raw`    names = cells.columns.astype(str).str.normalize("NFC").str.strip()
    cells.columns = names.str.replace(r"[\x00-\x1f]+", " ", regex=True)`,
      '    cells = cells.astype("string").apply(lambda column: column.str.strip())',
      '    return cells.mask(cells.isin(MISSING))',
    ),
  };
}

const LEVELS: Part = {
  imports: ['import re', 'import unicodedata'],
  code: String.raw`def simplify(label):
    """One form for "Yes", "yes " and "YES.", or for 1 and 1.0."""
    label = " ".join(unicodedata.normalize("NFKC", label).lower().split())
    return re.sub(r"(?<=\d)[.,]0+$|(?<=\w)\.$", "", label)


def to_rank(cells, levels):
    """Each cell's place among the levels; NaN if it is none of them."""
    exact = {level: rank for rank, level in enumerate(levels)}
    loose = {simplify(level): rank for level, rank in exact.items()}
    ranks = {cell: exact.get(cell, loose.get(simplify(cell))) for cell in cells.dropna().unique()}
    return cells.map(ranks).astype(float)`,
};

function toNumber({ task: { dataset } }: Analysis): Part {
  const { decimal, kind } = dataset.format;
  // Other formats hand their numbers over with a point, whatever their text cells use.
  const commaOnly = decimal === ',' && kind === 'delimited';
  return {
    code: String.raw`def to_number(cells):
    """Reads numbers as people write them too: with thousands marks, a currency or a unit."""
    numbers = pd.to_numeric(cells${commaOnly ? '.mask(cells.str.contains(".", regex=False))' : ''}, errors="coerce").astype(float)
    written = cells[numbers.isna()].dropna().str.normalize("NFKC")
    digits = written.str.extract(r"([.,]?\d(?:[\d.,' ]*\d)?(?:[eE][-+]?\d+)?)")[0]
    digits = digits.str.replace(r"[${decimal === ',' ? '.' : ','}' ](?=\d{3}(?!\d))", "", regex=True).str.replace(",", ".")
    signs = np.where(written.str.contains(r"^\D*[-−(]|-$"), -1, 1)
    numbers = numbers.fillna(signs * pd.to_numeric(digits, errors="coerce").astype(float))
    return numbers.where(np.isfinite(numbers))`,
  };
}

function toDays({ task: { dataset } }: Analysis): Part {
  const dayFirst = dataset.format.dateOrder === 'mdy' ? 'False' : 'True';
  return {
    code: `def to_days(cells):
    iso = pd.to_datetime(cells, format="ISO8601", utc=True, errors="coerce")
    others = pd.to_datetime(cells.mask(iso.notna()), format="mixed", dayfirst=${dayFirst}, utc=True, errors="coerce")
    return (iso.fillna(others) - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)`,
  };
}

function toPredictors(analysis: Analysis): Part {
  const has = (type: ColumnType) => predictorNames(analysis, type).length > 0;
  const nominal = new Set(predictorNames(analysis, 'nominal'));
  const merged = noticed(analysis, 'merged-levels').filter((name) => nominal.has(name));
  return {
    code: lines(
      'def to_predictors(cells):',
      '    columns = {}',
      has('numeric') && '    columns |= {name: to_number(cells[name]) for name in NUMERIC}',
      has('date') && '    columns |= {name: to_days(cells[name]) for name in DATES}',
      has('ordinal') &&
        '    columns |= {name: to_rank(cells[name], levels) for name, levels in ORDINAL.items()}',
      has('nominal') &&
        '    columns |= {name: cells[name].fillna("").astype(object) for name in NOMINAL}  # missing is a level',
      merged.length > 0 && `    columns |= {name: columns[name].map(simplify) for name in ${listOf(merged)}}`,
      '    return pd.DataFrame(columns)',
    ),
  };
}

/** Defines `read_cells` and `to_predictors`, and the conversions that the columns in use need. */
export function readingParts(analysis: Analysis): Part[] {
  const { options, task } = analysis;
  const converted = task.dataset.columns.filter(
    ({ name, role }) => role === 'predictor' || name === task.holdout.time?.column,
  );
  const uses = (wanted: ColumnType) => converted.some(({ type }) => type === wanted);
  return [
    readCells(analysis),
    LEVELS,
    ...(uses('numeric') || options.targetBins ? [toNumber(analysis)] : []),
    ...(uses('date') ? [toDays(analysis)] : []),
    toPredictors(analysis),
  ];
}
