import clsx from 'clsx';
import { DownloadButton } from '@/components/charts/download-button';
import { Card } from '@/components/ui/card';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { Disclosure } from '@/components/ui/disclosure';
import { formatNumber } from '@/components/ui/format';
import { NumberTableHead } from '@/components/ui/number-table-head';
import { ScrollArea } from '@/components/ui/scroll-area';
import { isImported } from '@/lib/recommend/imported';
import type { Estimate } from '@/lib/studies/regression/ols';
import type { AlgorithmFit, Coefficient, Study } from '@/lib/studies/regression/study';
import { isSignificant, OUTCOME_NAMES } from '@/lib/studies/regression/view';
import type { Selection } from './coefficient-chart';
import { formatP, nameOfP, statementOfP, termName } from './format';
import { studyNumbers } from './numbers';

interface TableProps {
  study: Study;
  onSelect(selection: Selection): void;
}

function Cells({ term, slope, corrected }: { term: Estimate; slope?: Coefficient; corrected: boolean }) {
  const cells = [
    formatNumber(term.b),
    formatNumber(term.standardError),
    slope?.beta.toFixed(3),
    term.t.toFixed(2),
    formatP(term.p),
    ...(corrected ? [slope && formatP(slope.adjustedP)] : []),
    `${formatNumber(term.low)} to ${formatNumber(term.high)}`,
    slope?.vif.toFixed(2),
  ];
  return cells.map((cell, index) => (
    <td key={index} className="text-right whitespace-nowrap">
      {cell}
    </td>
  ));
}

function FitTable({ study, fit, onSelect }: TableProps & { fit: AlgorithmFit }) {
  const catalog = useCatalog();
  const corrected = study.view.correction !== 'none';
  const caption = `Coefficients for ${catalog.algorithm(fit.algorithm).name}`;
  const headers = [
    'B',
    'Standard error',
    'Beta',
    't',
    'p',
    ...(corrected ? [nameOfP(study)] : []),
    '95% interval of B',
    'VIF',
  ];
  return (
    <ScrollArea label={caption} className="mb-3">
      <table className="data-table">
        <caption className="sr-only">{caption}</caption>
        <NumberTableHead rowName="Feature" headers={headers} />
        <tbody>
          <tr className="text-muted">
            <th scope="row" className="font-normal">
              Constant
            </th>
            <Cells term={fit.intercept} corrected={corrected} />
          </tr>
          {fit.slopes.map((slope) => (
            <tr key={slope.measure} className={clsx(isSignificant(slope) && 'bg-accent-soft font-semibold')}>
              <th scope="row" className="[font-weight:inherit] sm:whitespace-nowrap">
                <button
                  type="button"
                  className="link text-left"
                  onClick={() => onSelect({ feature: slope.measure, algorithm: fit.algorithm })}
                >
                  {termName(study, catalog.measure(slope.measure))}
                </button>
              </th>
              <Cells term={slope} slope={slope} corrected={corrected} />
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}

export function CoefficientTable({ study, onSelect }: TableProps) {
  const { view, datasets, families, fits } = study;
  const errors = view.errors === 'clustered' ? ', with errors clustered by family' : '';
  return (
    <Card
      id="table"
      title="The full table"
      description={`Least squares on ${datasets.length} datasets in ${families} families${errors}. B is in points of ${OUTCOME_NAMES[view.outcome]}, out of 100. Significant rows are in bold.`}
      actions={
        <DownloadButton name="whichfit-regression" numbers={studyNumbers(study)}>
          Download the table
        </DownloadButton>
      }
    >
      <div className="divide-y">
        {fits.map((fit, index) => (
          <Disclosure
            key={fit.algorithm}
            className="py-1"
            defaultOpen={index === 0}
            summary={
              <AlgorithmName
                id={fit.algorithm}
                tuned={view.settings === 'tuned' && !isImported(fit.algorithm)}
              />
            }
            hint={`R² ${fit.r2.toFixed(3)} · adjusted R² ${fit.adjustedR2.toFixed(3)} · F(${fit.modelDf}, ${fit.errorDf}) = ${fit.f.toFixed(2)}, ${statementOfP(fit.fP)} · residual SD ${fit.residualSd.toFixed(1)}`}
          >
            <FitTable study={study} fit={fit} onSelect={onSelect} />
          </Disclosure>
        ))}
      </div>
    </Card>
  );
}
