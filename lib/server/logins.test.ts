// Real connections to a server with the app's guards. Only root can start a client as another user.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer as createProxy, request } from 'node:http';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { guardsFor } from './guards';
import { HttpServer } from './http-server';
import { createLog } from './log';
import { readSettings } from './settings';
import { peerOf } from './socket-owner';

const OTHER_UID = 54321;
const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === '::1');
const HOSTS = hasIpv6 ? ['127.0.0.1', '::1'] : ['127.0.0.1'];

async function serve(options = {}) {
  const settings = readSettings({ port: 0, ...options }, {});
  const http = new HttpServer();
  const url = await http.listen(settings);
  http.open(async (_, response) => void response.end('data'), guardsFor(settings), createLog('silent'));
  onTestFinished(() => http.close());
  return { url, port: http.port };
}

async function inFront(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://localhost:${server.address().port}`;
}

async function curl(args, uid = undefined) {
  return (await promisify(execFile)('curl', ['-q', '-s', '--noproxy', '*', ...args], { uid, cwd: '/' }))
    .stdout;
}

test.each(HOSTS)('the owner needs no token at %s, or through a tunnel on another port', async (host) => {
  const { url, port } = await serve({ host });
  const tunnel = await inFront(createServer((near) => near.pipe(connect(port, host)).pipe(near)));
  expect([await curl([url]), await curl([tunnel])]).toEqual(['data', 'data']);
});

test.runIf(hasIpv6)('the owner may reach IPv4 through an IPv6 socket', async () => {
  const { port } = await serve();
  expect(await curl(['-H', 'Host: localhost', `http://[::ffff:127.0.0.1]:${port}`])).toBe('data');
});

test.each(['x-forwarded-for', 'x-forwarded-host', 'forwarded', 'x-real-ip', 'via', 'cf-connecting-ip'])(
  "the owner's proxy is refused when it rewrites Host and adds %s",
  async (header) => {
    const { url } = await serve();
    const proxy = createProxy((_, answer) =>
      request(url, { headers: { [header]: '192.0.2.1' } }, (response) => response.pipe(answer)).end(),
    );
    expect(await curl([await inFront(proxy)])).toMatch(/"proxied".*--url/);
  },
);

test('a proxy that adds nothing is refused for speaking HTTP/1.0, as nginx does', async () => {
  expect(await curl(['--http1.0', (await serve()).url])).toMatch(/"proxied"/);
});

describe.runIf(process.platform === 'linux' && process.getuid() === 0)('another login', () => {
  test.each(HOSTS)('is refused at %s, but may ask whether the app is up', async (host) => {
    const { url } = await serve({ host });
    expect(await curl([url], OTHER_UID)).toMatch(/"other-login".*--allow-uids 54321/);
    expect(await curl([`${url}/api/health`], OTHER_UID)).toBe('data');
  });

  test('is let in when it is named, or started the app with sudo', async () => {
    expect(await curl([(await serve({ allowUids: `7,${OTHER_UID}` })).url], OTHER_UID)).toBe('data');
    vi.stubEnv('SUDO_UID', String(OTHER_UID));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await curl([(await serve()).url], OTHER_UID)).toBe('data');
  });
});

describe('the list of sockets', () => {
  const socket = {
    localAddress: '127.0.0.1',
    localPort: 3000,
    remoteAddress: '127.0.0.1',
    remotePort: 40000,
  };
  const tableOf = (local, uid, inode) => async () =>
    `header\n 0: ${local}:9C40 0100007F:0BB8 01 00000000:00000000 00:00000000 00000000  ${uid}  0 ${inode} 1\n`;

  test('names the owner of this very connection, and of none that is closed', async () => {
    expect(await peerOf(socket, tableOf('0100007F', 1000, 77))).toEqual({ uid: 1000, listed: true });
    expect(await peerOf(socket, tableOf('0200007F', 1000, 77))).toEqual({ uid: null, listed: true });
    expect(await peerOf(socket, tableOf('0100007F', 0, 0))).toEqual({ uid: null, listed: true });
  });

  test('is absent on macOS and Windows, which a failure to read it is not taken for', async () => {
    const failing = (code) => () => Promise.reject(Object.assign(new Error(code), { code }));
    expect(await peerOf(socket, failing('ENOENT'))).toEqual({ uid: null, listed: false });
    await expect(peerOf(socket, failing('EMFILE'))).rejects.toThrow('EMFILE');
  });
});
