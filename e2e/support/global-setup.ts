import { startApp } from '@/test/app';
import { temporaryPlace } from '@/test/place';
import { findBrowser } from './browser';

/** One built app for the whole suite, unless E2E_BASE_URL names a running one. Workers inherit both variables. */
export default async function globalSetup() {
  process.env.E2E_BROWSER = findBrowser();
  if (process.env.E2E_BASE_URL) return;
  const place = await temporaryPlace();
  const app = await startApp(place);
  process.env.E2E_BASE_URL = app.url;
  return async () => {
    await app.stop();
    await place.remove();
    for (const entry of app.log.filter(({ level }) => level === 'error')) console.error('Server:', entry);
  };
}
