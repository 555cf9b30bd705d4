import { setTimeout as sleep } from 'node:timers/promises';

/** Changes that come faster than this are sent as one. */
const MIN_GAP_MS = 40;
/** In case a notification was lost. */
const POLL_MS = 3000;

interface Subject<Value> {
  /** Null once it is gone. */
  read(): Promise<Value | null>;
  isFinal(value: Value): boolean;
  subscribe(listener: () => void): () => void;
  signal: AbortSignal;
}

/** Yields a value as JSON whenever it differs from the last, and null after a look that found nothing new. */
export async function* follow<Value>({
  read,
  isFinal,
  subscribe,
  signal,
}: Subject<Value>): AsyncGenerator<string | null> {
  let changed = new AbortController();
  const unsubscribe = subscribe(() => changed.abort());
  signal.addEventListener('abort', unsubscribe, { once: true });
  try {
    for (let last = ''; !signal.aborted;) {
      // Renewed before the read, so that a change during it is not missed.
      changed = new AbortController();
      const value = await read();
      if (value === null) return;
      const text = JSON.stringify(value);
      yield text === last ? null : text;
      if (isFinal(value)) return;
      last = text;
      await Promise.allSettled([sleep(MIN_GAP_MS), sleep(POLL_MS, null, { signal: changed.signal })]);
    }
  } finally {
    unsubscribe();
  }
}
