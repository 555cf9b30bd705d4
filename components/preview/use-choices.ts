'use client';

import { useEffect, useState, useSyncExternalStore } from 'react';
import useSWRImmutable from 'swr/immutable';
import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Preview } from '@/lib/roles/types';
import { fragmentOf, optionsIn } from './address';
import { carryOver } from './carry-over';
import { fetchPreview, previewKey } from './preview-request';

interface Choices {
  options: AnalysisOptions;
  /** While the file is read in a new way, the preview whose columns the options still name. */
  madeFor?: Preview;
  /** What the last new reading left nothing to apply to. */
  cleared?: string[];
}

const never = () => () => {};

/** State that starts from the address, and is written to it. Null until the page has come alive in the browser. */
function useKeptChoices(page: string, initial: AnalysisOptions, handedOver?: AnalysisOptions) {
  const inBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  const [untouched] = useState<Choices>({ options: initial });
  const [choices, setChoices] = useState<Choices | null>(null);
  if (inBrowser && !choices) {
    const options = optionsIn(location.hash) ?? handedOver;
    setChoices(options ? { options } : untouched);
  }
  useEffect(() => {
    if (!choices || choices === untouched) return;
    const fragment = fragmentOf(choices.options);
    if (fragment !== location.hash) history.replaceState(null, '', page + fragment);
  }, [choices, untouched, page]);
  useEffect(() => {
    // An address was pasted, or a link within the page replaced the fragment.
    const follow = () =>
      setChoices((current) => current && { options: optionsIn(location.hash) ?? current.options });
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return [choices, setChoices] as const;
}

/** The options being chosen at `page`, and the dataset's preview with them. */
export function useChoices(
  datasetId: string,
  page: string,
  initial: AnalysisOptions,
  handedOver?: AnalysisOptions,
) {
  const [choices, setChoices] = useKeptChoices(page, initial, handedOver);
  const { options = initial, madeFor, cleared = [] } = choices ?? {};
  // A type for a column that has gone would stop the reading.
  const key = previewKey(datasetId, madeFor ? { ...options, types: undefined } : options);
  const {
    data: answer,
    error,
    isLoading,
    mutate,
  } = useSWRImmutable(
    choices && key,
    fetchPreview,
    // SWR's own comparison would hash a wide table's preview at every render.
    { keepPreviousData: true, shouldRetryOnError: false, compare: Object.is },
  );
  const data = answer?.preview;
  if (madeFor && answer?.asked === key[1]) setChoices(carryOver(options, madeFor, answer.preview));

  return {
    options,
    cleared,
    data,
    error: error as Error | undefined,
    checking: isLoading,
    /** The columns on show belong to an earlier reading. */
    rereading: Boolean(madeFor),
    retry: () => mutate(),
    choose: (next: AnalysisOptions) => setChoices({ options: next, madeFor }),
    /** For a change to how the file is read. */
    reread: (next: AnalysisOptions) => setChoices({ options: next, madeFor: madeFor ?? data }),
  };
}
