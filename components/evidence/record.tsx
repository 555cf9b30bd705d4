import { ViewName } from '@/components/charts/view-name';
import type { Study } from '@/lib/studies/evidence-types';
import { Answer } from './answer';
import { RegretCurves, TopKCurves } from './curves';
import { Reliability } from './reliability';
import { Scoreboard } from './scoreboard';

export function EvidenceRecord({ study }: { study: Study }) {
  return (
    <ViewName view={{ algorithms: study.algorithmSet, datasets: study.population, metric: study.metric }}>
      <Answer study={study} />
      <Scoreboard study={study} />
      <TopKCurves study={study} />
      <RegretCurves study={study} />
      <Reliability study={study} />
    </ViewName>
  );
}
