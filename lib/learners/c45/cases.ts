import type { Test } from './branching';
import { tallyOf, type Tally } from './tallies';

/** A run of the cases in a `CaseStack`. */
export interface Cases {
  readonly start: number;
  readonly end: number;
}

export function isEmpty({ start, end }: Cases): boolean {
  return start === end;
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

/** A branch of a test, as a rule has it. */
export interface Condition {
  readonly test: Test;
  readonly key: number;
  /** How far a missing cell meets the condition: the branch's share of the known cases. */
  readonly share: number;
}

export interface StackExports {
  readonly memory: WebAssembly.Memory;
  bindStack(rows: number, ...pointers: number[]): void;
  tally(start: number, end: number, otherStart: number, otherEnd: number, share: number): number;
  divideAtCut(start: number, end: number, column: number, cut: number): number;
  divideByLevel(start: number, end: number, column: number, scratch: number): number;
  push(start: number, end: number, share: number, top: number): number;
  startCover(start: number, end: number): void;
  narrowCover(column: number, least: number, most: number, share: number): void;
  removeCovered(end: number): number;
}

const NO_CASES: Cases = { start: 0, end: 0 };
const HIGHEST_CODE = 2 ** 30 - 1;

/** Weighted training rows, which lib/kernels/assembly/trees/cases.ts holds. */
export class CaseStack {
  constructor(
    private readonly run: StackExports,
    /** What the kernel last answered. It is replaced when the stack outgrows the kernel's memory. */
    public exchange: Float64Array,
    private readonly scratch: number,
    /** Set it back to an earlier value to free the copies made since. */
    public top: number,
  ) {}

  /** Of some cases, with a share of those whose cell is missing. */
  tally({ start, end }: Cases, missing = NO_CASES, share = 0): Tally {
    const { exchange } = this;
    const classes: number[] = [];
    const weights: number[] = [];
    const listed = this.run.tally(start, end, missing.start, missing.end, share);
    for (let i = 0; i < listed; i++) {
      classes.push(exchange[2 * i] | 0);
      weights.push(exchange[2 * i + 1]);
    }
    return tallyOf(end - start + missing.end - missing.start, classes, weights);
  }

  /** Sorts the cases by branch, with the missing cells last. */
  divide({ start, end }: Cases, { column, cut }: Test): Division {
    const { run, exchange } = this;
    const listed =
      cut < 0
        ? run.divideByLevel(start, end, column, this.scratch)
        : run.divideAtCut(start, end, column, cut);
    let known = 0;
    for (let i = 0; i < listed; i++) known += exchange[3 * i + 2];
    const branches: Branch[] = [];
    for (let i = 0; i < listed; i++) {
      const next = exchange[3 * i + 1] | 0;
      branches.push({ start, end: next, key: exchange[3 * i] | 0, share: exchange[3 * i + 2] / known });
      start = next;
    }
    return { branches, missing: { start, end } };
  }

  /** A branch's cases, with its share of each case whose cell is missing. */
  enter(branch: Branch, missing: Cases): Cases {
    if (isEmpty(missing)) return { start: branch.start, end: branch.end };
    const start = this.top;
    this.push(branch.start, branch.end, 1);
    this.push(missing.start, missing.end, branch.share);
    return { start, end: this.top };
  }

  /** Takes what meets the conditions, all of it within `reach`, out of the cases up to `end`. Gives their new end. */
  remove(conditions: readonly Condition[], reach: Cases, end: number): number {
    this.run.startCover(reach.start, reach.end);
    for (let i = conditions.length - 1; i >= 0; i--) {
      const { test, key, share } = conditions[i];
      const least = test.cut < 0 ? key : key * (test.cut + 1);
      const most = test.cut < 0 ? key : key === 0 ? test.cut : HIGHEST_CODE;
      this.run.narrowCover(test.column, least, most, share);
    }
    return this.run.removeCovered(end);
  }

  private push(start: number, end: number, share: number): void {
    const { byteOffset, length } = this.exchange;
    this.top = this.run.push(start, end, share, this.top);
    if (this.top < 0) throw new RangeError('The rows with missing cells need more memory than there is.');
    if (this.exchange.length === 0)
      this.exchange = new Float64Array(this.run.memory.buffer, byteOffset, length);
  }
}
