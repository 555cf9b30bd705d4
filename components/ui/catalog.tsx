'use client';

import { createContext, use, useMemo, type ReactNode } from 'react';
import type { BLEND } from '@/lib/analysis/candidates';
import type { AlgorithmInfo } from '@/lib/learners/types';
import type { MeasureInfo } from '@/lib/measures/types';
import { importedInfo, isImported } from '@/lib/recommend/imported';
import { Marker, seriesColor, seriesShape, type MarkerShape } from './marker';

export interface AlgorithmLook extends AlgorithmInfo {
  color: string;
  shape: MarkerShape;
}

export const BLEND_LOOK: AlgorithmLook = {
  id: 'blend' satisfies typeof BLEND,
  name: 'Blend',
  explanation:
    'A weighted geometric mean of several classifiers’ probabilities. They go wrong on different rows, so together they often do better than any one. The weights never see the rows that they are scored on.',
  source: 'Heskes (1998), Selecting weighting factors in logarithmic opinion pools.',
  paper: null,
  color: 'var(--color-ink)',
  shape: 'trefoil',
};

interface Catalog {
  /** The learners. The blend is none, but `algorithm` knows it. */
  algorithms: readonly AlgorithmLook[];
  measures: readonly MeasureInfo[];
  algorithm(id: string): AlgorithmLook;
  measure(id: string): MeasureInfo;
}

const CatalogContext = createContext<Catalog | null>(null);

function finder<Item extends { id: string }>(items: readonly Item[]) {
  return (id: string) => {
    const item = items.find((candidate) => candidate.id === id);
    if (!item) throw new Error(`"${id}" is not in the registry.`);
    return item;
  };
}

/** Colours belong to our own algorithms. */
function importedLook(id: string): AlgorithmLook {
  const letters = [...id].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return { ...importedInfo(id), color: 'var(--color-ink)', shape: seriesShape(letters % 5) };
}

interface CatalogProviderProps {
  algorithms: readonly AlgorithmInfo[];
  measures: readonly MeasureInfo[];
  children: ReactNode;
}

/** Carries the registries' names and explanations to the browser, without the engine's code. */
export function CatalogProvider({ algorithms, measures, children }: CatalogProviderProps) {
  const catalog = useMemo(() => {
    const looks = algorithms.map((info, index) => ({
      ...info,
      color: seriesColor(index),
      shape: seriesShape(index),
    }));
    const ours = finder([...looks, BLEND_LOOK]);
    const algorithm = (id: string) => (isImported(id) ? importedLook(id) : ours(id));
    return { algorithms: looks, measures, algorithm, measure: finder(measures) };
  }, [algorithms, measures]);
  return <CatalogContext value={catalog}>{children}</CatalogContext>;
}

export function useCatalog(): Catalog {
  const catalog = use(CatalogContext);
  if (!catalog) throw new Error('useCatalog needs a CatalogProvider above it.');
  return catalog;
}

/** An algorithm as it appears everywhere: its marker, then its name. */
export function AlgorithmName({ id, tuned }: { id: string; tuned?: boolean }) {
  const { name, color, shape } = useCatalog().algorithm(id);
  return (
    <span className="inline-flex items-center gap-1.5 whitespace-nowrap normal-nums">
      <Marker color={color} shape={shape} />
      <span>
        {name}
        {tuned && <span className="text-muted font-normal">, tuned</span>}
      </span>
    </span>
  );
}
