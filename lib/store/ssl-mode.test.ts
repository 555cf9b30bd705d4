import { once } from 'node:events';
import { createServer } from 'node:net';
import { TLSSocket } from 'node:tls';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '@/test/certificate';
import { asPsqlReadsIt } from './ssl-mode';

const certificate = selfSigned();
const SSL_REQUEST = 80877103;
/** AuthenticationOk and ReadyForQuery. */
const WELCOME = Buffer.from('R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I');

/** Speaks as much of the Postgres protocol as it takes to connect. */
async function serverWith(ssl) {
  const server = createServer((socket) =>
    socket
      .on('error', () => {})
      .once('data', (first) => {
        if (first.readInt32BE(4) !== SSL_REQUEST) return socket.write(WELCOME);
        socket.write(ssl ? 'S' : 'N');
        if (!ssl) return;
        const secure = new TLSSocket(socket, { isServer: true, ...certificate }).on('error', () => {});
        secure.once('data', () => secure.write(WELCOME));
      }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `postgres://ann@127.0.0.1:${server.address().port}/db`;
}

// The table "SSL Mode Descriptions" of libpq's manual, for a certificate that nobody vouches for.
test.each([
  ['require', true, /^encrypted/],
  ['require', false, /does not support SSL/],
  ['prefer', true, /^encrypted/],
  ['prefer', false, /^plain/],
  ['disable', true, /^plain/],
  ['verify-full', true, /self-signed/],
])('sslmode=%s, on a server whose SSL is %s', async (mode, ssl, expected) => {
  const client = new pg.Client(await asPsqlReadsIt(`${await serverWith(ssl)}?sslmode=${mode}`));
  const outcome = await client.connect().then(
    () => (client.connection.stream.encrypted ? 'encrypted' : 'plain'),
    (error) => error.message,
  );
  await client.end();
  expect(outcome).toMatch(expected);
});
