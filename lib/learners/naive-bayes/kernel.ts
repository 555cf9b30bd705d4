import erfc from '@stdlib/math-base-special-erfc';
import { once } from '@/lib/core/memo';
import code from '@/lib/generated/kernels/naive-bayes';
import { RATIOS, RATIOS_A_DEVIATION } from '@/lib/kernels/assembly/layouts/naive-bayes';
import { loadKernel } from '@/lib/kernels/load';

export const kernel = loadKernel<{
  precisionOf(values: number, count: number, table: number, bits: number): number;
  fitNormals(
    values: number,
    count: number,
    precision: number,
    labels: number,
    classes: number,
    moments: number,
  ): void;
  addMasses(values: number, count: number, precision: number, classes: number, ...pointers: number[]): void;
  logNormalMass(z: number, width: number, logWidth: number, ratios: number): number;
  countLevels(
    codes: number,
    count: number,
    levels: number,
    labels: number,
    classes: number,
    ...pointers: number[]
  ): void;
}>(code);

export const millsRatios = once(() =>
  Float64Array.from({ length: RATIOS }, (_, index) => {
    const z = index / RATIOS_A_DEVIATION;
    return Math.sqrt(Math.PI / 2) * erfc(z * Math.SQRT1_2) * Math.exp((z * z) / 2);
  }),
);
