import type { OwnerId } from '@/lib/store/database';

/** Whom a request is made for. Every service takes one, and sees only that person's data. */
export interface Viewer {
  ownerId: OwnerId;
}

/** The one place where a request's headers become a viewer. */
export type Identify = (headers: Headers) => Promise<Viewer>;

/** Without accounts there is one person, who owns the datasets that have no owner. */
export const identifyLocalUser: Identify = async () => ({ ownerId: null });
