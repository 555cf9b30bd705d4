/** Reads a JSON column that the store itself wrote. */
export function parseDocument<T>(text: string): T;
export function parseDocument<T>(text: string | null): T | null;
export function parseDocument<T>(text: string | null): T | null {
  return text === null ? null : JSON.parse(text);
}

/** Why an analysis failed, in words for its owner. */
export interface Failure {
  code: string;
  message: string;
}
