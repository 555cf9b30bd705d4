// The way to the sign-in page and back, for the server and the browser.

/** The request header in which a page finds its own path and query. */
export const ASKED_FOR = 'x-whichfit-asked-for';
const HERE = 'http://here';

/** Only a page of this site, so that a link to the sign-in page cannot send people elsewhere. */
export function ownPage(address: string): string {
  if (!URL.canParse(address, HERE)) return '/';
  const url = new URL(address, HERE);
  // Next adds this when it fetches a page for a link.
  url.searchParams.delete('_rsc');
  return url.origin === HERE && !url.pathname.startsWith('//') ? url.pathname + url.search : '/';
}

export function signInAddress(next: string, { ended = false } = {}): string {
  const query = new URLSearchParams({
    ...(next !== '/' && { next }),
    ...(ended && { ended: 'true' }),
  }).toString();
  return query ? `/sign-in?${query}` : '/sign-in';
}
