'use client';

import { NumbersTable } from '@/components/charts/numbers-table';
import { TYPE_NAMES } from '@/components/preview/column-words';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { formatCount } from '@/components/ui/format';
import { useColumnPages } from '@/components/ui/pager';
import { sum } from '@/lib/core/statistics';
import type { ColumnProfile } from '@/lib/roles/types';
import type { DescribedReport } from '../candidates';
import { classesInOrder, largestOf, withKeys } from '../classes';
import { ClassHistograms, LevelBars } from './class-bars';

const PAGE_SIZE = 6;
const CLASSES_DRAWN = 7;
/** The letters that fit side by side in one figure. */
const ROOM_FOR_NAMES = 56;

export function Distributions({ profiles, report }: { profiles: ColumnProfile[]; report: DescribedReport }) {
  const { dataset } = report;
  const strengths = new Map(dataset.columns.map(({ name, strength }) => [name, strength ?? 0]));
  const strengthOf = ({ name }: ColumnProfile) => strengths.get(name) ?? 0;
  const { shown, controls } = useColumnPages(
    profiles.toSorted((a, b) => strengthOf(b) - strengthOf(a)),
    PAGE_SIZE,
  );
  const all = classesInOrder(
    report,
    dataset.classes.map((summary, index) => ({ ...summary, index })),
  );
  const classes = withKeys(largestOf(all, CLASSES_DRAWN), ROOM_FOR_NAMES);
  const onlyLargest =
    dataset.classes.length > CLASSES_DRAWN
      ? ` The ${CLASSES_DRAWN} largest classes are drawn; the numbers have all of them.`
      : '';
  return (
    <Card
      title="Each column by class"
      description={`Strongest first. A bar is a share of its class’s rows, so columns that tell the classes apart show different shapes.${onlyLargest}`}
      actions={controls}
    >
      {classes.some(({ key, label }) => key !== label) && (
        <ul aria-label="The classes" className="mb-4 flex flex-wrap gap-x-5 gap-y-1 text-sm wrap-anywhere">
          {classes.map(({ key, label }) => (
            <li key={key}>
              <span className="font-semibold">{key}</span> {label}
            </li>
          ))}
        </ul>
      )}
      <div className="grid gap-4 md:grid-cols-2">
        {shown.map((profile) => {
          const missing = sum(profile.missingByClass);
          const bins =
            missing > 0
              ? [...profile.bins, { label: '(missing)', rows: profile.missingByClass }]
              : profile.bins;
          const ranged = profile.type === 'numeric' || profile.type === 'date';
          return (
            <figure key={profile.name} className="flex min-w-0 flex-col rounded-lg border px-4 pt-3 pb-1">
              <figcaption className="mb-3 flex flex-wrap items-baseline justify-between gap-x-3">
                <span className="text-sm font-semibold wrap-anywhere">{profile.name}</span>
                <span className="text-muted text-xs">
                  {TYPE_NAMES[profile.type]} · strength {strengthOf(profile).toFixed(2)}
                  {missing > 0 && ` · ${formatCount(missing)} missing`}
                </span>
              </figcaption>
              {ranged && profile.bins.length > 2 ? (
                <ClassHistograms bins={profile.bins} classes={classes} />
              ) : (
                <LevelBars bins={bins} classes={classes} />
              )}
              <Disclosure summary="The numbers" className="mt-auto pt-2">
                <NumbersTable
                  caption={`Rows of each class, by ${profile.name}`}
                  numbers={{
                    columns: [profile.name, ...all.map(({ label }) => label)],
                    rows: bins.map(({ label, rows }) => [label, ...all.map(({ index }) => rows[index])]),
                  }}
                />
              </Disclosure>
            </figure>
          );
        })}
      </div>
    </Card>
  );
}
