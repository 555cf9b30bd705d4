// Without accounts, the app serves the one login that it belongs to.
import { existsSync, readFileSync, statSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { release } from 'node:os';
import { Refusal } from './refusal';
import type { Settings } from './settings';
import { peerOf } from './socket-owner';

const LOGIN_FILE = '/proc/self/loginuid';
/** The list is not read in one piece, so a socket can be missed while others come and go. */
const LOOKS = 3;

/** Those who can read the data anyway, and whoever started the app through sudo or su. */
function ownersOf({ dataDir, allowUids }: Settings): (number | undefined)[] {
  const starters = [process.env.SUDO_UID, existsSync(LOGIN_FILE) && readFileSync(LOGIN_FILE, 'utf8')];
  const folder = statSync(dataDir, { throwIfNoEntry: false });
  return [0, process.getuid?.(), folder?.uid, ...starters.filter(Boolean).map(Number), ...allowUids];
}

async function refusalOf(socket: Socket, owners: (number | undefined)[]): Promise<Refusal | undefined> {
  for (let look = 0; look < LOOKS; look++) {
    const { uid, listed } = await peerOf(socket);
    if (!listed || (uid !== null && owners.includes(uid))) return undefined;
    if (uid === null) continue;
    return new Refusal(
      403,
      'other-login',
      `This WhichFit belongs to another login. If it is yours, start it with --allow-uids ${uid}. ` +
        'To share it, or to put it behind a proxy, start it with --url.',
    );
  }
  // Under WSL a browser on Windows holds the other end, which Linux does not list.
  if (/microsoft/i.test(release()) && !socket.destroyed) return undefined;
  return new Refusal(403, 'other-login', 'WhichFit could not tell whose connection this is. Try again.');
}

export function refuseOtherLogins(settings: Settings) {
  const owners = ownersOf(settings);
  const decided = new WeakMap<Socket, Promise<Refusal | undefined>>();
  return ({ socket, url }: IncomingMessage) => {
    // A monitor runs as a user of its own, and learns only that the app is up.
    if (url === '/api/health') return undefined;
    if (!decided.has(socket)) decided.set(socket, refusalOf(socket, owners));
    return decided.get(socket);
  };
}
