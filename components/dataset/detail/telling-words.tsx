'use client';

import { Card } from '@/components/ui/card';
import { useShowMore } from '@/components/ui/show-more';
import type { ColumnWords } from '@/lib/features/derivation';
import type { DescribedReport } from '../candidates';
import { classesInOrder } from '../classes';

const FIRST_CLASSES = 8;

interface TellingWordsProps {
  report: DescribedReport;
  words: ColumnWords;
  complete?: boolean;
}

export function TellingWords({ report, words: { column, classes }, complete }: TellingWordsProps) {
  const more = useShowMore(classes.length, complete ? Infinity : FIRST_CLASSES);
  return (
    <Card
      title={`Telling words in “${column}”`}
      description="The words that speak most for each class, strongest first. More colour means more pull."
    >
      <div className="grid grid-cols-[fit-content(30%)_minmax(0,1fr)] gap-x-5 text-sm wrap-anywhere">
        {classesInOrder(report, classes)
          .slice(0, more.count)
          .map(({ label, words }) => (
            <div
              key={label}
              className="col-span-full grid break-inside-avoid grid-cols-subgrid items-baseline border-t py-2.5"
            >
              <h3 className="font-semibold">{label}</h3>
              <ul aria-label={`Words for ${label}`} className="flex flex-wrap gap-1.5">
                {words.length === 0 && <li className="text-muted">None stands out.</li>}
                {words.map(({ word, weight }) => (
                  <li
                    key={word}
                    dir="auto"
                    className="rounded-md px-2 py-0.5"
                    style={{
                      background: `color-mix(in srgb, var(--color-accent) ${Math.round(4 + 30 * weight)}%, var(--color-surface))`,
                    }}
                  >
                    {word}
                  </li>
                ))}
              </ul>
            </div>
          ))}
      </div>
      {more.button}
    </Card>
  );
}
