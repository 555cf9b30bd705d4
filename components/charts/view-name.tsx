'use client';

import { createContext, use, type ReactNode } from 'react';

/** The switches that a download was made under. Empty ones are not named. */
export type NamedView = Readonly<Record<string, string>>;

const LONGEST_NAME = 200;
const ViewContext = createContext<NamedView>({});

/** Adds to the names of all downloads inside it: the switches in `always`, and any that differ from `defaults`. */
export function ViewName({
  view,
  defaults = {},
  always = [],
  children,
}: {
  view: NamedView;
  defaults?: NamedView;
  always?: readonly string[];
  children: ReactNode;
}) {
  const named = Object.entries(view).filter(
    ([key, value]) => always.includes(key) || value !== defaults[key],
  );
  return <ViewContext value={{ ...use(ViewContext), ...Object.fromEntries(named) }}>{children}</ViewContext>;
}

/** A file's name without its ending, and the same view in words for a picture's heading. */
export function useViewName(stem: string, own: NamedView = {}): { file: string; words: string } {
  const named = Object.entries({ ...use(ViewContext), ...own }).filter(([, value]) => value);
  const parts = named.map(([key, value]) => `${key}-${value}`.replace(/[^\p{L}\p{N}.-]+/gu, '-'));
  return {
    file: [stem, ...parts].join('_').slice(0, LONGEST_NAME),
    words: named.map(([key, value]) => `${key}: ${value}`).join(' · '),
  };
}
