import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { formatPercent, formatSeconds, NO_VALUE } from '@/components/ui/format';
import { Marker } from '@/components/ui/marker';
import { NumberTableHead } from '@/components/ui/number-table-head';
import { ScrollArea } from '@/components/ui/scroll-area';
import type { Curve, Study, TrackRecord } from '@/lib/studies/evidence-types';
import { DEFAULT_RECOMMENDER } from '@/lib/analysis/defaults';
import { RECOMMENDER_EXPLANATIONS, RECOMMENDER_LOOKS } from './recommenders';

const HEADERS = [
  'Best in the first 1 / 2 / 3',
  'Within a point, 1 / 2 / 3',
  'Regret at 1 / 3',
  'Difference at 1',
  'Difference at 3',
  'Cost of trials',
];

const shares = (values: readonly number[]) =>
  `${values
    .slice(0, 3)
    .map((value) => (100 * value).toFixed(0))
    .join(' / ')}%`;
const regrets = (values: readonly number[]) => `${values[0].toFixed(2)} / ${values[2].toFixed(2)}`;
const signed = (points: number) => `${points < 0 ? '−' : '+'}${Math.abs(points).toFixed(2)}`;

function Difference({ curve: { value, low, high }, k }: { curve: Curve; k: number }) {
  const tone =
    high[k - 1] < 0 ? 'text-good font-semibold' : low[k - 1] > 0 ? 'text-bad font-semibold' : undefined;
  return (
    <>
      <span className={tone}>{signed(value[k - 1])}</span>
      <span className="text-muted block text-xs">
        {signed(low[k - 1])} to {signed(high[k - 1])}
      </span>
    </>
  );
}

function RecordRow({ record }: { record: TrackRecord }) {
  const { label, color, shape = 'circle' } = RECOMMENDER_LOOKS[record.recommender];
  return (
    <tr className="text-right whitespace-nowrap">
      <th scope="row" className="text-left">
        <span className="inline-flex items-center gap-1.5">
          <Marker color={color} shape={shape} /> {label}
          {record.recommender === DEFAULT_RECOMMENDER && <Badge tone="accent">Default</Badge>}
        </span>
      </th>
      <td>{shares(record.topK.value)}</td>
      <td>{shares(record.withinPoint.value)}</td>
      <td>{regrets(record.regret.value)}</td>
      {[1, 3].map((k) => (
        <td key={k}>
          {record.recommender === 'average-rank' ? (
            NO_VALUE
          ) : (
            <Difference curve={record.regretAgainstAverageRank} k={k} />
          )}
        </td>
      ))}
      <td>
        {record.usesTrials ? (
          <>
            {formatPercent(record.costShare, 0)} of a full run
            <span className="text-muted block text-xs">
              mean {formatSeconds(record.meanSeconds)}, most {formatSeconds(record.mostSeconds)}
            </span>
          </>
        ) : (
          'None'
        )}
      </td>
    </tr>
  );
}

function GroupRow({ title }: { title: string }) {
  return (
    <tr className="bg-sunken">
      <th scope="rowgroup" colSpan={HEADERS.length + 1} className="text-muted py-1 text-xs">
        {title}
      </th>
    </tr>
  );
}

export function Scoreboard({ study: { heldOut, chance } }: { study: Study }) {
  const rows = (keep: (record: TrackRecord) => boolean) =>
    heldOut.filter(keep).map((record) => <RecordRow key={record.recommender} record={record} />);
  return (
    <Card
      flush
      id="recommenders"
      title="Every recommender, held out"
      description="Regret is the points lost by stopping at the first k. The difference is that regret less average rank’s on the same datasets, with a 95% interval: below zero is better, and bold where the interval excludes zero."
    >
      <ScrollArea label="Every recommender, held out">
        <table className="data-table">
          <NumberTableHead rowName="Recommender" headers={HEADERS} />
          <tbody>
            <GroupRow title="With trials on the table itself" />
            {rows(({ usesTrials }) => usesTrials)}
          </tbody>
          <tbody>
            <GroupRow title="Meta-features only" />
            {rows(({ usesTrials, recommender }) => !usesTrials && recommender !== 'average-rank')}
          </tbody>
          <tbody>
            <GroupRow title="Baselines, which never look at the table" />
            {rows(({ recommender }) => recommender === 'average-rank')}
            <tr className="text-right whitespace-nowrap">
              <th scope="row" className="text-left">
                Chance
              </th>
              <td>{shares(chance.topK)}</td>
              <td>{shares(chance.withinPoint)}</td>
              <td>{regrets(chance.regret)}</td>
              <td>{NO_VALUE}</td>
              <td>{NO_VALUE}</td>
              <td>None</td>
            </tr>
          </tbody>
        </table>
      </ScrollArea>
      <Disclosure summary="What each recommender is" className="px-3">
        <dl className="grid gap-x-8 gap-y-3 pb-3 text-sm sm:grid-cols-2">
          {heldOut.map(({ recommender }) => (
            <div key={recommender}>
              <dt className="font-medium">{RECOMMENDER_LOOKS[recommender].label}</dt>
              <dd className="text-muted">{RECOMMENDER_EXPLANATIONS[recommender]}</dd>
            </div>
          ))}
        </dl>
      </Disclosure>
    </Card>
  );
}
