import { ViewName } from '@/components/charts/view-name';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { describeReplication } from '@/lib/studies/replication/findings';
import { FigureOne, type NetworkProps } from './figure-one';
import { Shuffles } from './shuffles';
import { Smoothing } from './smoothing';
import { TableTwo } from './table-two';

export function PaperRepeated(props: NetworkProps) {
  const { algorithmSet, population } = props.replication;
  const isLikeThePaper = algorithmSet === 'smith' && population === 'classic';
  return (
    <ViewName view={{ algorithms: algorithmSet, datasets: population, network: props.form }}>
      <Card
        id="replicates"
        as="h3"
        title="What replicates"
        description={
          !isLikeThePaper &&
          'The paper used Smith’s six on 57 classic datasets, so its figure is only a landmark here.'
        }
      >
        <ul aria-live="polite" className="grid gap-x-8 gap-y-5 lg:grid-cols-3">
          {describeReplication(props.replication).map(({ claim, holds, text }) => (
            <li key={claim} className="text-sm">
              <Badge tone={holds ? 'good' : 'warn'}>{holds ? 'Holds here' : 'Not shown here'}</Badge>
              <p className="mt-1.5 font-semibold">{claim}</p>
              <p className="text-muted mt-0.5">{text}</p>
            </li>
          ))}
        </ul>
      </Card>
      <FigureOne {...props} />
      <TableTwo {...props} />
      <div className="grid gap-6 lg:grid-cols-2">
        <Shuffles {...props} />
        <Smoothing {...props} />
      </div>
    </ViewName>
  );
}
