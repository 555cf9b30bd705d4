import type { Services } from '.';

// Next bundles app/ apart from the launcher, so a module's variable would exist twice.
const shared = globalThis as { whichfitServices?: Services };

export function provideServices(services: Services): void {
  shared.whichfitServices = services;
}

export function services(): Services {
  if (!shared.whichfitServices)
    throw new Error('Start the app with "npm start" or "npm run dev", not with Next alone.');
  return shared.whichfitServices;
}
