import type { Numbers } from '@/components/charts/numbers-table';
import type { Estimate } from '@/lib/studies/regression/ols';
import type { Study } from '@/lib/studies/regression/study';

/** The whole study as one flat table, for download. */
export function studyNumbers({ fits, datasets }: Study): Numbers {
  const common = ({ b, standardError, t, p, low, high }: Estimate) => [b, standardError, t, p, low, high];
  return {
    columns: [
      'algorithm',
      'term',
      'b',
      'standardError',
      't',
      'p',
      'low95',
      'high95',
      'adjustedP',
      'beta',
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
        [fit.algorithm, 'constant', ...common(fit.intercept), null, null, null, ...model],
        ...fit.slopes.map((slope) => [
          fit.algorithm,
          slope.measure,
          ...common(slope),
          slope.adjustedP,
          slope.beta,
          slope.vif,
          ...model,
        ]),
      ];
    }),
  };
}
