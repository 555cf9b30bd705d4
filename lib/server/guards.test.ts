import { expect, test, vi } from 'vitest';
import { guardsFor } from './guards';
import { readSettings, usesAccounts } from './settings';

// That guard needs real sockets, and has tests of its own.
vi.mock('./logins', () => ({ refuseOtherLogins: () => () => undefined }));

function pass(headers, options = {}, method = 'POST') {
  const request = {
    method,
    headers: { host: '127.0.0.1:3000', ...headers },
    socket: { remoteAddress: '::1' },
  };
  const sent = new Map();
  const response = { setHeader: (name, value) => sent.set(name, value) };
  const refusals = guardsFor(readSettings(options, {})).map((guard) => guard(request, response)?.code);
  return { refusal: refusals.find(Boolean), request, sent };
}

test.each(['localhost', 'LOCALHOST:8080', '127.0.0.1:3000', '[::1]:3000'])(
  'loopback answers at %s',
  (host) => {
    expect(pass({ host }).refusal).toBeUndefined();
  },
);

test.each(['other.example', '127.0.0.1.other.example', 'localhost.example:3000', '', undefined])(
  'loopback refuses the host %s',
  (host) => expect(pass({ host }).refusal).toBe('foreign-host'),
);

test.each([{}, { host: '0.0.0.0' }])('other sites are refused with %o', (options) => {
  for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:3001'])
    expect(pass({ origin }, options).refusal).toBe('foreign-origin');
  for (const site of ['cross-site', 'same-site']) {
    const from = (destination, method) =>
      pass({ 'sec-fetch-site': site, 'sec-fetch-dest': destination }, options, method).refusal;
    expect([from('image', 'GET'), from('iframe', 'GET'), from('document', 'POST')]).toEqual(
      Array(3).fill('foreign-origin'),
    );
    expect(from('document', 'GET')).toBeUndefined();
  }
  expect(
    pass({ origin: 'http://127.0.0.1:3000', 'sec-fetch-site': 'same-origin' }, options).refusal,
  ).toBeUndefined();
});

test('a proxy may change the host', () => {
  expect(pass({ origin: 'https://fit.example' }, { url: 'https://fit.example/' }).refusal).toBeUndefined();
});

test('any address but loopback, or a public URL, turns on accounts', () => {
  const withHost = (host) => usesAccounts(readSettings({ host }, {}));
  expect(['127.0.0.1', 'localhost', '::1'].filter(withHost)).toEqual([]);
  expect(['0.0.0.0', '::', '0', 'fit.example', '127.example'].every(withHost)).toBe(true);
  expect(usesAccounts(readSettings({ url: 'https://fit.example' }, {}))).toBe(true);
});

test('a client cannot choose its address', () => {
  const seen = (options) =>
    pass({ 'x-forwarded-for': 'claimed' }, options).request.headers['x-forwarded-for'];
  expect(seen({ host: '::' })).toBe('::1');
  expect(seen({ host: '::', proxies: '::1' })).toBe('claimed, ::1');
});

test('each answer has a policy with a nonce of its own', () => {
  const [first, second] = [pass({}), pass({})].map(({ sent }) => sent.get('content-security-policy'));
  expect(first).toMatch(/script-src 'self' 'nonce-[^']+';/);
  expect(first).not.toBe(second);
});
