// What replicates and what does not, in plain sentences.
import { sum } from '@/lib/core/statistics';
import { formatPercent } from '@/lib/core/wording';
import { NETWORK_FORMS, type NetworkForm, type Replication, type WinnerCount } from '../evidence-types';
import { PAPER_TOP_K } from './published';

export const FORM_NAMES: Record<NetworkForm, string> = {
  relative: 'Predicting relative performance',
  vote: 'Voting for winners',
};

export interface Finding {
  claim: string;
  holds: boolean;
  text: string;
}

const [PUBLISHED] = PAPER_TOP_K;
const percent = (share: number) => formatPercent(share, 0);
const inForm = (text: (form: NetworkForm) => string) =>
  NETWORK_FORMS.map((form) => `${FORM_NAMES[form]}, ${text(form)}.`).join(' ');

/** What Table 2 adds up to: its first picks' share of the wins. */
export function sharedAccuracy(winners: readonly WinnerCount[]): number {
  return (
    sum(winners.map(({ actual, accuracy }) => actual * (accuracy ?? 0))) /
    sum(winners.map(({ actual }) => actual))
  );
}

function underProtocol({ networks }: Replication): Finding {
  return {
    claim: `${percent(PUBLISHED)} is within reach under the paper’s protocol`,
    holds: NETWORK_FORMS.some((form) => networks[form].protocol.topK.high[0] >= PUBLISHED),
    text: inForm((form) => {
      const { shuffles, protocol } = networks[form];
      const reaching = shuffles.filter((share) => share >= PUBLISHED).length;
      return `the first pick is best on ${percent(protocol.topK.value[0])} of the datasets on average, and ${reaching || 'none'} of ${shuffles.length} shuffles ${reaching === 1 ? 'reaches' : 'reach'} ${percent(PUBLISHED)}`;
    }),
  };
}

function onNewDatasets({ networks, datasets, trainingDatasets }: Replication): Finding {
  const { onTraining, onCalibration, smoothing } = networks.relative;
  const widest = smoothing.findLast(({ protocol }) => protocol >= PUBLISHED);
  const memory = widest
    ? ` A kernel as narrow as ${widest.width} scores ${percent(widest.protocol)} that way by recalling its training datasets, and ${percent(widest.heldOut)} held out.`
    : '';
  return {
    claim: `The network gets ${percent(PUBLISHED)} on datasets that it has not seen`,
    holds: NETWORK_FORMS.some((form) => networks[form].heldOut.topK.value[0] >= PUBLISHED),
    text: `Under the protocol, predicting relative performance, it is right on ${percent(onTraining)} of the ${trainingDatasets} datasets that trained it, and on ${percent(onCalibration)} of the ${datasets - trainingDatasets} that chose its kernel.${memory}`,
  };
}

function againstBaselines({ networks, chance, averageRank }: Replication): Finding {
  const figures = inForm((form) => {
    const { value, low, high } = networks[form].heldOut.topK;
    return `it gets ${percent(value[0])} held out (95% interval ${percent(low[0])} to ${percent(high[0])})`;
  });
  return {
    claim: 'Meta-features beat giving every table the same answer',
    holds: NETWORK_FORMS.some(
      (form) => networks[form].heldOut.topK.low[0] > Math.max(chance[0], averageRank[0]),
    ),
    text: `${figures} Average rank gets ${percent(averageRank[0])}, and chance ${percent(chance[0])}.`,
  };
}

export function describeReplication(replication: Replication): Finding[] {
  return [underProtocol, onNewDatasets, againstBaselines].map((describe) => describe(replication));
}
