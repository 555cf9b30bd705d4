import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { selfSigned } from '@/test/certificate';

/** An HTTPS proxy on loopback that rewrites Host, and speaks for one client with an address meant for examples. */
export async function httpsProxy(appUrl: () => string) {
  const server = createServer(selfSigned(), (incoming, answer) => {
    const { host, port, hostname } = new URL(appUrl());
    const headers = {
      ...incoming.headers,
      host,
      'x-forwarded-for': '192.0.2.100',
      'x-forwarded-proto': 'https',
    };
    const onward = request(
      { hostname, port, path: incoming.url, method: incoming.method, headers },
      (response) => response.pipe(answer.writeHead(response.statusCode ?? 502, response.headers)),
    );
    incoming.pipe(onward.on('error', () => answer.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
