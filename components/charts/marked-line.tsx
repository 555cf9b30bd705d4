import { Line } from 'recharts';
import { MARKER_PATHS } from '@/components/ui/marker';
import { markerPaint, type LegendItem } from './legend';

/** A line as its legend draws it. */
export function MarkedLine({
  dataKey,
  look: { color, dash, shape, hollow },
}: {
  dataKey: string;
  look: LegendItem;
}) {
  return (
    <Line
      dataKey={dataKey}
      stroke={color}
      strokeWidth={2}
      strokeDasharray={dash}
      activeDot={false}
      isAnimationActive={false}
      dot={({ cx, cy, index }) =>
        shape && cy != null ? (
          <path
            key={index}
            d={MARKER_PATHS[shape]}
            transform={`translate(${cx} ${cy}) scale(0.9)`}
            {...markerPaint(color, hollow)}
          />
        ) : (
          <g key={index} />
        )
      }
    />
  );
}
