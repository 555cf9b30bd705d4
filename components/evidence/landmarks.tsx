import { ReferenceLine } from 'recharts';
import type { LegendItem } from '@/components/charts/legend';
import { PAPER_TOP_K } from '@/lib/studies/replication/published';
import { CHANCE_LOOK, PROTOCOL_LOOKS } from './recommenders';

export const LANDMARK_LOOKS: LegendItem[] = [
  { label: `Published: ${100 * PAPER_TOP_K[0]}%`, color: PROTOCOL_LOOKS.published.color, dash: '6 4' },
  CHANCE_LOOK,
];

/** Lines at the published share of first picks and at chance's, on an axis in percent. */
export function Landmarks({ axis, chance }: { axis: 'x' | 'y'; chance: number }) {
  return [PAPER_TOP_K[0], chance].map((share, index) => {
    const { label, color, dash } = LANDMARK_LOOKS[index];
    return (
      <ReferenceLine
        key={label}
        {...{ [axis]: 100 * share }}
        stroke={color}
        strokeDasharray={dash}
        strokeWidth={2}
      />
    );
  });
}
