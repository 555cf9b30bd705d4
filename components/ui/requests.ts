'use client';

import { useState } from 'react';
import useSWR from 'swr';
import { messageOf } from '@/lib/core/errors';
import { signInAddress } from '@/lib/server/sign-in-address';
import type { ApiError } from '@/lib/server/views';

export const UNREACHABLE = 'The server could not be reached. Check that WhichFit is running, then try again.';

export class RequestFailure extends Error {
  constructor(
    readonly status: number,
    readonly code: string | undefined,
    message: string,
    /** The analysis options that could fix it. */
    readonly options: string[] = [],
  ) {
    super(message);
  }
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof RequestFailure ? error.status : undefined;
}

/** The API's own message or, where something in between answered, the status. A lost session leads to signing in. */
export function failureOf(status: number, body: { error?: ApiError } | null): RequestFailure {
  const { code, options, message = `The server answered with status ${status}.` } = body?.error ?? {};
  if (code !== 'not-signed-in') return new RequestFailure(status, code, message, options);
  location.replace(signInAddress(location.pathname + location.search, { ended: true }) + location.hash);
  return new RequestFailure(status, code, 'You have been signed out.');
}

interface RequestOptions {
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  json?: unknown;
  file?: Blob;
}

/** Rejects with a message that is fit to show. */
export async function request(
  url: string,
  { method = 'GET', json, file }: RequestOptions = {},
): Promise<Response> {
  const response = await fetch(url, {
    method,
    headers: { 'content-type': file ? 'application/octet-stream' : 'application/json' },
    body: file ?? JSON.stringify(json),
  }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw failureOf(response.status, await response.json().catch(() => null));
  return response;
}

export async function requestJson<Answer>(url: string, options?: RequestOptions): Promise<Answer> {
  return (await request(url, options)).json();
}

/** Fetched once or, if it must be `fresh`, each time that it is shown. */
export function useResource<Answer>(url: string, fresh = false) {
  return useSWR<Answer, Error>(url, (address: string) => requestJson(address), {
    revalidateIfStale: fresh,
    revalidateOnFocus: false,
    revalidateOnReconnect: false,
    shouldRetryOnError: false,
    compare: Object.is,
  });
}

/** Something that a button does, with whether it is under way and why it failed. */
export function useAction<Arguments extends unknown[]>(action: (...values: Arguments) => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  async function run(...values: Arguments) {
    setBusy(true);
    setError(null);
    try {
      await action(...values);
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      setBusy(false);
    }
  }
  return { run, busy, error };
}
