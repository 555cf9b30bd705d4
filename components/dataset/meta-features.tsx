'use client';

import { Card } from '@/components/ui/card';
import { useCatalog } from '@/components/ui/catalog';
import { formatNumber } from '@/components/ui/format';
import type { MeasureInfo, Measurement } from '@/lib/measures/types';
import { SpreadStrip } from './spread-strip';
import type { Spreads } from './spreads';

const KIND_NAMES: Record<MeasureInfo['kind'], string> = {
  size: 'Size and shape',
  statistical: 'Statistics of the numeric columns',
  information: 'Information',
  encoded: 'The encoded columns',
};

interface MetaFeaturesProps {
  of: Measurement;
  spreads: Spreads;
}

/** Every measure: what it means, its value or why it has none, and where that lies in the corpus. */
export function MetaFeaturesCard({
  of: { metaFeatures, metaFeatureNotes: notes },
  spreads,
}: MetaFeaturesProps) {
  const { measures } = useCatalog();
  return (
    <Card
      id="measures"
      title="Meta-features"
      description="The numbers that describe this table to the recommender. The grey bars are the corpus’s datasets, and the line is this one."
    >
      <div className="space-y-6">
        {Object.entries(KIND_NAMES).map(([kind, title]) => (
          <div key={kind}>
            <h3 className="text-muted mb-2 break-after-avoid text-xs font-semibold tracking-wide uppercase">
              {title}
            </h3>
            <ul>
              {measures
                .filter((measure) => measure.kind === kind)
                .map(({ id, name, explanation }) => {
                  const value = metaFeatures[id] ?? null;
                  return (
                    <li
                      key={id}
                      className="grid break-inside-avoid grid-cols-[5.5rem_minmax(0,1fr)] items-center gap-x-6 gap-y-2 border-t py-3 sm:grid-cols-[minmax(0,1fr)_5.5rem_15rem]"
                    >
                      <div className="max-sm:col-span-2">
                        <p className="text-sm font-medium">{name}</p>
                        <p className="text-muted text-[0.8125rem] leading-snug">
                          {explanation} {value !== null && notes[id]}
                        </p>
                      </div>
                      <p
                        className={`text-sm tabular-nums sm:text-right ${value === null ? 'text-muted' : 'font-semibold'}`}
                      >
                        {value === null ? 'Undefined' : formatNumber(value)}
                      </p>
                      {value === null ? (
                        <p className="text-muted text-xs">{notes[id]}</p>
                      ) : (
                        spreads[id]?.length > 0 && <SpreadStrip value={value} spread={spreads[id]} />
                      )}
                    </li>
                  );
                })}
            </ul>
          </div>
        ))}
      </div>
    </Card>
  );
}
