import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { refuseOtherLogins } from './logins';
import { Refusal } from './refusal';
import { ASKED_FOR } from './sign-in-address';
import { isLoopback, type Settings, usesAccounts } from './settings';

/** Sees every request before any page or route does. It may refuse it, or set headers. */
export type Guard = (
  request: IncomingMessage,
  response: ServerResponse,
) => Refusal | undefined | Promise<Refusal | undefined>;

function urlOf(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** Another site can point its own name at 127.0.0.1 (DNS rebinding). Any port passes, for SSH tunnels. */
const refuseForeignHost: Guard = ({ headers }) => {
  if (isLoopback(urlOf(`http://${headers.host}`)?.hostname ?? '')) return undefined;
  return new Refusal(
    403,
    'foreign-host',
    'Without accounts, WhichFit answers only at localhost or 127.0.0.1. Behind a proxy, start it with --url.',
  );
};

const PROXY_HEADER = /^(forwarded|via|x-(forwarded|original|envoy)-.*|(.*-)?(real|client|connecting)-ip)$/;

/**
 * A proxy may rewrite Host and run as the owner, so it is known by what it adds. Unless told to, nginx adds
 * nothing, but speaks HTTP/1.0, which no browser does. An SSH tunnel passes the request on as it is.
 */
const refuseProxies: Guard = ({ headers, httpVersion }) => {
  if (httpVersion !== '1.0' && !Object.keys(headers).some((name) => PROXY_HEADER.test(name)))
    return undefined;
  return new Refusal(
    403,
    'proxied',
    'This request seems to come through a proxy, and WhichFit has no accounts to tell people apart. Start it with --url.',
  );
};

/** A page is not told its own address, and needs it to bring a stranger back after signing in. */
const recordPage: Guard = ({ headers, url }) => {
  headers[ASKED_FOR] = url;
  return undefined;
};

/** Another site may link to a page, and do nothing else. Another port of this host is another site. */
function refuseOtherSites(publicUrl?: string): Guard {
  return ({ method, headers }) => {
    const { origin, host, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = headers;
    const ownOrigins = [publicUrl, `http://${host}`, `https://${host}`];
    const followsLink = method === 'GET' && destination === 'document';
    const fromHere = site === 'none' || site === 'same-origin';
    if ((origin === undefined || ownOrigins.includes(origin)) && (fromHere || followsLink)) return undefined;
    return new Refusal(403, 'foreign-origin', 'WhichFit takes no requests from other web sites.');
  };
}

function setSecurityHeaders(dev: boolean): Guard {
  return (request, response) => {
    const policy = [
      "default-src 'self'",
      `script-src 'self' 'nonce-${randomBytes(16).toString('base64')}'${dev ? " 'unsafe-eval'" : ''}`,
      // Charts and meters are laid out with style attributes.
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data: blob:",
      "object-src 'none'",
      "base-uri 'none'",
      "form-action 'self'",
      "frame-ancestors 'none'",
    ].join('; ');
    // Next reads the nonce from the request, and puts it on its own scripts.
    request.headers['content-security-policy'] = policy;
    response.setHeader('content-security-policy', policy);
    response.setHeader('cross-origin-opener-policy', 'same-origin');
    response.setHeader('cross-origin-resource-policy', 'same-origin');
    response.setHeader('referrer-policy', 'same-origin');
    response.setHeader('x-content-type-options', 'nosniff');
    return undefined;
  };
}

/** Sign-in is limited by address, so a client must not choose its own. Only the named proxies are believed. */
function recordAddress(behindProxy: boolean): Guard {
  return ({ headers, socket }) => {
    const earlier = behindProxy ? headers['x-forwarded-for'] : undefined;
    headers['x-forwarded-for'] = [earlier, socket.remoteAddress].filter(Boolean).join(', ');
    return undefined;
  };
}

/** With accounts any host name will do: a browser sends the session's cookie to no other. */
export function guardsFor(settings: Settings, dev = false): Guard[] {
  return [
    setSecurityHeaders(dev),
    ...(usesAccounts(settings)
      ? [recordAddress(settings.proxies.length > 0), recordPage]
      : [refuseForeignHost, refuseProxies, refuseOtherLogins(settings)]),
    refuseOtherSites(settings.url),
  ];
}
