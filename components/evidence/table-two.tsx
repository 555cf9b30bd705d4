import { Card } from '@/components/ui/card';
import { AlgorithmName } from '@/components/ui/catalog';
import { formatPercent, NO_VALUE } from '@/components/ui/format';
import { ScrollArea } from '@/components/ui/scroll-area';
import type { Study, WinnerCount } from '@/lib/studies/evidence-types';
import { PAPER_WINNERS } from './paper';
import { recordOf } from './recommenders';

const COLUMNS = ['Actual', 'Classified', 'Accuracy'];

const count = (datasets: number) => String(Number(datasets.toFixed(1)));

function Cells({ winner }: { winner?: WinnerCount }) {
  const cells = winner
    ? [count(winner.actual), count(winner.classified), formatPercent(winner.accuracy, 0)]
    : COLUMNS.map(() => NO_VALUE);
  return cells.map((cell, column) => (
    <td key={column} className={column === 0 ? 'border-l' : undefined}>
      {cell}
    </td>
  ));
}

export function TableTwo({ study }: { study: Study }) {
  const protocols = [
    { title: 'Held out', winners: recordOf(study, 'pnn').winners },
    { title: 'The paper’s protocol', winners: study.paperProtocol.winners },
    { title: 'Published (six algorithms, 57 datasets)', winners: PAPER_WINNERS },
  ].filter(({ winners }) => winners.some(({ algorithm }) => study.algorithms.includes(algorithm)));
  return (
    <Card
      flush
      id="table-2"
      as="h3"
      title="Table 2: actual and classified winners"
      description="Actual counts the datasets that an algorithm won, tied winners sharing one; classified, those where the network ranked it first; accuracy, the share of its wins where the network did."
    >
      <ScrollArea label="Table 2">
        <table className="data-table text-right!">
          <thead>
            <tr>
              <th scope="col" rowSpan={2} className="text-left align-bottom">
                Algorithm
              </th>
              {protocols.map(({ title }) => (
                <th
                  key={title}
                  scope="colgroup"
                  colSpan={COLUMNS.length}
                  className="text-ink border-l pb-0 text-left font-semibold"
                >
                  {title}
                </th>
              ))}
            </tr>
            <tr>
              {protocols.flatMap(({ title }) =>
                COLUMNS.map((name, column) => (
                  <th key={title + name} scope="col" className={column === 0 ? 'border-l' : undefined}>
                    {name}
                  </th>
                )),
              )}
            </tr>
          </thead>
          <tbody>
            {study.algorithms.map((id) => (
              <tr key={id}>
                <th scope="row" className="text-left">
                  <AlgorithmName id={id} />
                </th>
                {protocols.map(({ title, winners }) => (
                  <Cells key={title} winner={winners.find(({ algorithm }) => algorithm === id)} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
      {protocols.some(({ winners }) => winners === PAPER_WINNERS) && (
        <p className="text-muted px-3 py-2 text-xs">
          The published table adds up to 74% of the datasets, where the paper’s Figure 1 has 77%.
        </p>
      )}
    </Card>
  );
}
