import { DownloadButton } from '@/components/charts/download-button';
import { Card } from '@/components/ui/card';
import { AlgorithmName, useCatalog } from '@/components/ui/catalog';
import { formatPercent, NO_VALUE } from '@/components/ui/format';
import { ScrollArea } from '@/components/ui/scroll-area';
import { sum } from '@/lib/core/statistics';
import type { WinnerCount } from '@/lib/studies/evidence-types';
import { sharedAccuracy } from '@/lib/studies/replication/findings';
import { PAPER_TOP_K, PAPER_WINNERS } from '@/lib/studies/replication/published';
import type { NetworkProps } from './figure-one';
import { PROTOCOL_LOOKS } from './recommenders';

const COLUMNS = ['Actual', 'Classified', 'Accuracy'];

interface Protocol {
  title: string;
  winners: WinnerCount[];
  /** Figure 1's value at k = 1. */
  firstPick: number;
}

type Counts = Partial<Omit<WinnerCount, 'algorithm'>>;

const TOTALS: [name: string, of: (protocol: Protocol) => Counts][] = [
  [
    'All, with ties shared',
    ({ winners }) => ({
      actual: sum(winners.map(({ actual }) => actual)),
      classified: sum(winners.map(({ classified }) => classified)),
      accuracy: sharedAccuracy(winners),
    }),
  ],
  ['As in Figure 1', ({ firstPick }) => ({ accuracy: firstPick })],
];

const count = (datasets?: number) =>
  datasets === undefined ? NO_VALUE : String(Number(datasets.toFixed(1)));

function Cells({ actual, classified, accuracy }: Counts) {
  return [count(actual), count(classified), formatPercent(accuracy, 0)].map((cell, column) => (
    <td key={column} className={column === 0 ? 'border-l' : undefined}>
      {cell}
    </td>
  ));
}

export function TableTwo({
  replication: { networks, algorithms, datasets, tiedDatasets },
  form,
}: NetworkProps) {
  const catalog = useCatalog();
  const withPaper = PAPER_WINNERS.every(({ algorithm }) => algorithms.includes(algorithm));
  const protocols: Protocol[] = (['heldOut', 'protocol'] as const).map((name) => {
    const { winners, topK } = networks[form][name];
    return { title: PROTOCOL_LOOKS[name].label, winners, firstPick: topK.value[0] };
  });
  if (withPaper)
    protocols.push({
      title: PROTOCOL_LOOKS.published.label,
      winners: PAPER_WINNERS,
      firstPick: PAPER_TOP_K[0],
    });
  const lines = protocols.flatMap((protocol) =>
    [
      ...protocol.winners.map((winner) => [catalog.algorithm(winner.algorithm).name, winner] as const),
      ...TOTALS.map(([name, of]) => [name, of(protocol)] as const),
    ].map(([name, { actual = null, classified = null, accuracy }]) => [
      protocol.title,
      name,
      actual,
      classified,
      accuracy == null ? null : 100 * accuracy,
    ]),
  );
  return (
    <Card
      flush
      id="table-2"
      as="h3"
      title="Table 2: actual and classified winners"
      description="Actual counts the datasets that an algorithm won; classified, those where the network ranked it first; accuracy, the share of its wins where the network did. The paper’s protocol is the mean of the shuffles."
      actions={
        <DownloadButton
          name="whichfit-table-2"
          numbers={{
            columns: ['Protocol', 'Algorithm', 'Actual', 'Classified', 'Accuracy (%)'],
            rows: lines,
          }}
        >
          Download Table 2
        </DownloadButton>
      }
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
            {algorithms.map((id) => (
              <tr key={id}>
                <th scope="row" className="text-left">
                  <AlgorithmName id={id} />
                </th>
                {protocols.map(({ title, winners }) => (
                  <Cells key={title} {...winners.find(({ algorithm }) => algorithm === id)} />
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot className="font-semibold">
            {TOTALS.map(([name, of]) => (
              <tr key={name}>
                <th scope="row" className="text-left font-semibold">
                  {name}
                </th>
                {protocols.map((protocol) => (
                  <Cells key={protocol.title} {...of(protocol)} />
                ))}
              </tr>
            ))}
          </tfoot>
        </table>
      </ScrollArea>
      <p className="text-muted px-3 py-2 text-xs">
        Several algorithms tie for best on {tiedDatasets || 'none'} of the {datasets} datasets. The table
        gives each a share of such a dataset, so that the wins add up; Figure 1 counts a pick of any of them
        as a whole hit. That is all the difference between the last two rows
        {withPaper && ' in our columns. The paper does not explain its own'}.
      </p>
    </Card>
  );
}
