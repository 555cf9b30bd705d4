'use client';

import { useEffect, useState, useSyncExternalStore } from 'react';
import useSWRImmutable from 'swr/immutable';
import type { AnalysisOptions } from '@/lib/analysis/options';
import type { Preview } from '@/lib/roles/types';
import { fragmentOf, optionsIn } from './address';
import { carryOver } from './carry-over';
import { fetchPreview, previewKey, type PreviewKey } from './preview-request';

interface Choices {
  options: AnalysisOptions;
  /** The preview whose columns the options name. It stays on show until their own has come. */
  madeFor?: Preview;
  /** The file is being read in a new way, to which the options have yet to be carried over. */
  rereading?: boolean;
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
      setChoices(
        (current) => current && { ...current, options: optionsIn(location.hash) ?? current.options },
      );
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
  const { options = initial, madeFor, rereading = false, cleared = [] } = choices ?? {};
  const {
    data: answer,
    error,
    mutate,
  } = useSWRImmutable<Preview, Error, PreviewKey | null>(
    // A type for a column that has gone would stop the reading.
    choices && previewKey(datasetId, rereading ? { ...options, types: undefined } : options),
    fetchPreview,
    // SWR's own comparison would hash a wide table's preview at every render.
    { shouldRetryOnError: false, compare: Object.is },
  );
  if (rereading && madeFor && answer) setChoices({ ...carryOver(options, madeFor, answer), madeFor: answer });
  const data = answer ?? madeFor;

  return {
    options,
    cleared,
    data,
    error,
    checking: !answer && !error,
    rereading,
    retry: () => mutate(),
    choose: (next: AnalysisOptions) => setChoices({ options: next, madeFor: data, rereading }),
    /** For a change to how the file is read. */
    reread: (next: AnalysisOptions) => setChoices({ options: next, madeFor: data, rereading: Boolean(data) }),
  };
}
