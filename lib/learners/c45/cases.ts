/** Weights this close count as equal, so that rounding in fractional cases decides nothing. */
export const TOLERANCE = 1e-6;

/** A run of the cases in a `CaseStack`. */
export interface Cases {
  readonly start: number;
  readonly end: number;
}

export function isEmpty({ start, end }: Cases): boolean {
  return start === end;
}

/** The classes of some cases. Only those that occur are listed. */
export interface Tally {
  readonly count: number;
  readonly weight: number;
  /** The heaviest class, and the weight of all others. */
  readonly label: number;
  readonly errors: number;
  readonly classes: readonly number[];
  readonly classWeights: readonly number[];
}

/** The cases that take one branch of a test. Its key is a level, or for a number 0 (at most) or 1 (greater). */
export interface Branch extends Cases {
  readonly key: number;
  /** Its share of the weight of the cases whose cell is known. */
  readonly share: number;
}

export interface Division {
  /** By ascending key. Branches that no case takes are left out. */
  readonly branches: Branch[];
  readonly missing: Cases;
}

/** A test in terms of a column's codes. `cut` is the highest code of branch 0, or -1 for a branch a level. */
export interface CodedTest {
  readonly codes: Int32Array;
  readonly missingCode: number;
  readonly cut: number;
}

/**
 * Weighted training rows. A node's cases are reordered in place for its children, and copied to the top of the stack
 * only when fractions of the cases with a missing cell must join them.
 */
export class CaseStack {
  rows: Int32Array;
  weights: Float64Array;
  /** Set it back to an earlier value to free the copies made since. */
  top: number;
  private readonly spareRows: Int32Array;
  private readonly spareWeights: Float64Array;
  private readonly keys: Int32Array;
  /** These three are all zeros between calls. */
  private readonly keyCounts: Int32Array;
  private readonly keyWeights: Float64Array;
  private readonly classWeights: Float64Array;

  constructor(
    private readonly labels: Int32Array,
    classCount: number,
    mostKeys: number,
  ) {
    this.top = labels.length;
    this.rows = labels.map((_, row) => row);
    this.weights = new Float64Array(labels.length).fill(1);
    this.spareRows = new Int32Array(labels.length);
    this.spareWeights = new Float64Array(labels.length);
    this.keys = new Int32Array(labels.length);
    this.keyCounts = new Int32Array(mostKeys + 1);
    this.keyWeights = new Float64Array(mostKeys + 1);
    this.classWeights = new Float64Array(classCount);
  }

  tally({ start, end }: Cases): Tally {
    const { rows, weights, labels, classWeights: sums } = this;
    const classes: number[] = [];
    for (let i = start; i < end; i++) {
      const label = labels[rows[i]];
      if (sums[label] === 0) classes.push(label);
      sums[label] += weights[i];
    }
    let label = classes[0];
    let weight = 0;
    for (const other of classes) {
      const lead = sums[other] - sums[label];
      if (lead > TOLERANCE || (lead > -TOLERANCE && other < label)) label = other;
      weight += sums[other];
    }
    const errors = weight - sums[label];
    const classWeights: number[] = [];
    for (const other of classes) {
      classWeights.push(sums[other]);
      sums[other] = 0;
    }
    return { count: end - start, weight, label, errors, classes, classWeights };
  }

  /** Sorts the cases by branch, with the missing cells last. */
  divide(cases: Cases, test: CodedTest): Division {
    return test.cut < 0 ? this.divideByLevel(cases, test) : this.divideAtCut(cases, test);
  }

  /** Each case is written to both sides and kept on one, since a branch here would often be mispredicted. */
  private divideAtCut({ start, end }: Cases, { codes, missingCode, cut }: CodedTest): Division {
    const { rows, weights, spareRows, spareWeights } = this;
    let middle = start;
    let above = 0;
    let missing = spareRows.length;
    let lowWeight = 0;
    let highWeight = 0;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      const weight = weights[i];
      const code = codes[row];
      if (code === missingCode) {
        spareRows[--missing] = row;
        spareWeights[missing] = weight;
        continue;
      }
      const side = (cut - code) >>> 31;
      rows[middle] = spareRows[above] = row;
      weights[middle] = spareWeights[above] = weight;
      middle += 1 - side;
      above += side;
      lowWeight += weight * (1 - side);
      highWeight += weight * side;
    }
    const known = middle + above;
    for (let i = middle, from = 0; i < known; i++, from++) {
      rows[i] = spareRows[from];
      weights[i] = spareWeights[from];
    }
    for (let i = known, from = spareRows.length - 1; i < end; i++, from--) {
      rows[i] = spareRows[from];
      weights[i] = spareWeights[from];
    }
    const branches: Branch[] = [];
    const total = lowWeight + highWeight;
    if (middle > start) branches.push({ start, end: middle, key: 0, share: lowWeight / total });
    if (known > middle) branches.push({ start: middle, end: known, key: 1, share: highWeight / total });
    return { branches, missing: { start: known, end } };
  }

  private divideByLevel({ start, end }: Cases, { codes, missingCode }: CodedTest): Division {
    const { rows, weights, spareRows, spareWeights, keys, keyCounts, keyWeights } = this;
    const missingKey = keyCounts.length - 1;
    const taken: number[] = [];
    for (let i = start; i < end; i++) {
      const code = codes[rows[i]];
      const key = code === missingCode ? missingKey : code;
      if (keyCounts[key]++ === 0 && key !== missingKey) taken.push(key);
      keyWeights[key] += weights[i];
      keys[i - start] = key;
      spareRows[i - start] = rows[i];
      spareWeights[i - start] = weights[i];
    }
    taken.sort((a, b) => a - b);
    let known = 0;
    for (const key of taken) known += keyWeights[key];
    const branches: Branch[] = [];
    let next = start;
    for (const key of taken) {
      const count = keyCounts[key];
      branches.push({ start: next, end: next + count, key, share: keyWeights[key] / known });
      keyCounts[key] = next;
      next += count;
    }
    keyCounts[missingKey] = next;
    for (let i = 0; i < end - start; i++) {
      const place = keyCounts[keys[i]]++;
      rows[place] = spareRows[i];
      weights[place] = spareWeights[i];
    }
    for (const key of taken) keyCounts[key] = keyWeights[key] = 0;
    keyCounts[missingKey] = keyWeights[missingKey] = 0;
    return { branches, missing: { start: next, end } };
  }

  /** A branch's cases, with its share of each case whose cell is missing. */
  enter(branch: Branch, missing: Cases): Cases {
    if (isEmpty(missing)) return branch;
    const start = this.top;
    this.reserve(branch.end - branch.start + missing.end - missing.start);
    this.push(branch, 1);
    this.push(missing, branch.share);
    return { start, end: this.top };
  }

  private push({ start, end }: Cases, share: number): void {
    const { rows, weights } = this;
    let { top } = this;
    for (let i = start; i < end; i++) {
      rows[top] = rows[i];
      weights[top] = weights[i] * share;
      if (weights[top] > 0) top++;
    }
    this.top = top;
  }

  private reserve(count: number): void {
    if (this.top + count <= this.rows.length) return;
    const { rows, weights } = this;
    this.rows = new Int32Array(2 * (this.top + count));
    this.weights = new Float64Array(this.rows.length);
    this.rows.set(rows);
    this.weights.set(weights);
  }
}
