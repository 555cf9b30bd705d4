import code from '@/lib/generated/kernels/linear';
import { loadKernel } from '@/lib/kernels/load';

export interface LinearKernel {
  useDesign(cells: number, blocks: number, height: number, width: number, scratch: number): void;
  useSparse(
    starts: number,
    rows: number,
    excesses: number,
    bases: number,
    width: number,
    scratch: number,
  ): void;
  placeColumn(column: number, values: number, rows: number, count: number, centred: boolean): number;
  leastOf(values: number, count: number): number;
  listAbove(values: number, count: number, low: number, places: number, excesses: number): number;
  multiply(coefficients: number, out: number): void;
  correlate(values: number, out: number): void;
  addSquares(weights: number, out: number): void;
  factorise(matrix: number): void;
  solve(factor: number, vector: number): void;
  addInverseDiagonal(factor: number, scratch: number, out: number): void;
  dot(first: number, second: number, length: number): number;
  addScaled(target: number, factor: number, source: number, length: number): void;
  logLoss(
    coefficients: number,
    fitted: number,
    classes: number,
    labels: number,
    rows: number,
    scores: number,
    gradient: number,
    curvatures: number,
    ceiling: number,
  ): number;
}

export const kernel = loadKernel<LinearKernel>(code);
