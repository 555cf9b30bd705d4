import type { IncomingMessage } from 'node:http';
import type { Refusal } from './refusal';
import type { Settings } from './settings';

/** Looks at every request before any page or route does, and may refuse it. */
export type Guard = (request: IncomingMessage) => Refusal | undefined;

export function guardsFor(settings: Settings): Guard[] {
  void settings;
  return [];
}
