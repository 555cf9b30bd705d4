// Smith, Woo, Ciesielski and Ibrahim's (2001) Figure 1 and Table 2, under their protocol and held out.
import { createRandom } from '@/lib/core/random';
import { mean } from '@/lib/core/statistics';
import { averageRankMerits, examplesOf, foldOfFamily } from '@/lib/recommend/examples';
import type { CorpusDataset } from '@/lib/recommend/types';
import { columnMeans } from '../column-means';
import { groundOf } from '../ground';
import type { Design, NetworkForm, NetworkRecord, Replication } from '../evidence-types';
import {
  chanceOf,
  countWinners,
  curveOf,
  hitsOf,
  rounded,
  spreadOf,
  winSharesOf,
  type Ranked,
} from '../track-record';
import { askNetworks, isHit, WIDTHS } from './networks';

const TRAINING_SHARE = 0.8;
/** A shuffle's work grows with the square of the datasets, while the shuffles differ less. */
const shufflesFor = (datasets: number) => (datasets <= 100 ? 200 : 20);

const hitShare = (rankings: readonly Ranked[]) => rounded(rankings.filter(isHit).length / rankings.length);

export function replicate(corpus: readonly CorpusDataset[], design: Design): Replication {
  const { algorithms, datasets } = groundOf(corpus, design);
  const examples = examplesOf(datasets, algorithms, design.metric);
  const trained = Math.round(TRAINING_SHARE * examples.length);

  // The paper's protocol scores the datasets that trained the network too.
  const shuffles = Array.from({ length: shufflesFor(examples.length) }, (_, shuffle) => {
    const order = createRandom(shuffle, 'paper').shuffle([...examples]);
    return askNetworks(order.slice(0, trained), order, order.slice(trained));
  });
  const folds = [...new Set(examples.map(({ family }) => foldOfFamily(family)))].map((fold) => {
    const training = examples.filter(({ family }) => foldOfFamily(family) !== fold);
    const questions = examples.filter(({ family }) => foldOfFamily(family) === fold);
    const merits = averageRankMerits(training);
    return {
      ...askNetworks(training, questions),
      averageRank: questions.map((each) => ({ ...each, merits })),
    };
  });

  function recordOf(form: NetworkForm): NetworkRecord {
    const heldOut = folds.flatMap((fold) => fold[form].calibrated);
    const repeats = shuffles.map((shuffle) => shuffle[form].calibrated);
    const curves = repeats.map((rankings) => columnMeans(rankings.map(hitsOf)));
    return {
      heldOut: {
        topK: curveOf(
          heldOut.map(({ family }) => family),
          heldOut.map(hitsOf),
        ),
        winners: countWinners(heldOut, algorithms),
      },
      protocol: {
        topK: { value: columnMeans(curves).map(rounded), ...spreadOf(curves) },
        winners: countWinners(repeats.flat(), algorithms, repeats.length),
      },
      shuffles: repeats.map(hitShare),
      onTraining: hitShare(repeats.flatMap((rankings) => rankings.slice(0, trained))),
      onCalibration: hitShare(repeats.flatMap((rankings) => rankings.slice(trained))),
      smoothing: WIDTHS.map((width, index) => {
        const fixed = shuffles.map((shuffle) => shuffle[form].fixed[index]);
        return {
          width,
          training: hitShare(fixed.flatMap((rankings) => rankings.slice(0, trained))),
          protocol: rounded(mean(fixed.map(hitShare))),
          heldOut: hitShare(folds.flatMap((fold) => fold[form].fixed[index])),
        };
      }),
    };
  }

  return {
    ...design,
    algorithms,
    datasets: examples.length,
    trainingDatasets: trained,
    tiedDatasets: examples.filter(({ scores }) => !winSharesOf(scores).includes(1)).length,
    chance: chanceOf(examples.map(({ scores }) => scores)).topK,
    averageRank: columnMeans(folds.flatMap((fold) => fold.averageRank.map(hitsOf))).map(rounded),
    networks: { relative: recordOf('relative'), vote: recordOf('vote') },
  };
}
