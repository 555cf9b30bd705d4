/** The switches of a page, each with its choices. The first choice is the default. */
export type Choices = Readonly<Record<string, readonly string[]>>;
export type ViewOf<Of extends Choices> = { -readonly [Key in keyof Of]: Of[Key][number] };
export type SearchParams = Record<string, string | string[] | undefined>;

/** A value that is missing or unknown gives the default, so that an old or mistyped address still shows the page. */
export function readView<Of extends Choices>(choices: Of, params: SearchParams = {}): ViewOf<Of> {
  const entries = Object.entries(choices).map(([key, values]) => [
    key,
    values.find((value) => value === params[key]) ?? values[0],
  ]);
  return Object.fromEntries(entries) as ViewOf<Of>;
}

/** Names only what differs from the defaults. */
export function addressOf<View extends Record<string, string>>(
  path: string,
  view: View,
  defaults: View,
): string {
  const query = new URLSearchParams(
    Object.entries(view).filter(([key, value]) => value !== defaults[key]),
  ).toString();
  return query ? `${path}?${query}` : path;
}
