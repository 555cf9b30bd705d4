import type { Numbers } from '@/components/charts/numbers-table';
import type { Estimate } from '@/lib/studies/regression/ols';
import type { Study } from '@/lib/studies/regression/study';

/** The whole study as one flat table, for download. */
export function studyNumbers({ fits, datasets, transforms }: Study): Numbers {
  const common = ({ b, standardError, t, p, low, high }: Estimate) => [b, standardError, t, p, low, high];
  return {
    columns: [
      'algorithm',
      'term',
      'transform',
      'b',
      'standardError',
      't',
      'p',
      'low95',
      'high95',
      'adjustedP',
      'beta',
      'betaLow95',
      'betaHigh95',
      'vif',
      'datasets',
      'r2',
      'adjustedR2',
      'f',
      'modelDf',
      'errorDf',
      'fP',
    ],
    rows: fits.flatMap((fit) => {
      const model = [datasets.length, fit.r2, fit.adjustedR2, fit.f, fit.modelDf, fit.errorDf, fit.fP];
      return [
        [fit.algorithm, 'constant', null, ...common(fit.intercept), ...Array(5).fill(null), ...model],
        ...fit.slopes.map((slope, j) => [
          fit.algorithm,
          slope.measure,
          transforms[j],
          ...common(slope),
          slope.adjustedP,
          slope.beta,
          slope.betaLow,
          slope.betaHigh,
          slope.vif,
          ...model,
        ]),
      ];
    }),
  };
}
