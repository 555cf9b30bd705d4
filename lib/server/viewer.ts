import type { OwnerId } from '@/lib/store/database';

/** Whom a request is made for. Every service takes one, and sees only that person's data. */
export interface Viewer {
  ownerId: OwnerId;
  /** Set for somebody who signed in, not for a token. */
  email?: string;
}

/** Without accounts there is one person, who owns the datasets that have no owner. */
export const LOCAL_VIEWER: Viewer = { ownerId: null };
