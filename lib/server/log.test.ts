import { expect, test } from 'vitest';
import { createLog } from './log';

test('an error is logged by kind and place, without the text that it quotes', () => {
  const lines = [];
  const log = createLog('info', { write: (line) => lines.push(line) });
  const err = Object.assign(new RangeError('Row 3 has "Ada\n    at home"'), {
    code: 'ragged-row',
    detail: 'Ada',
  });
  log.error({ err }, 'failed');
  expect(lines[0]).not.toMatch(/Ada|home/);
  const entry = JSON.parse(lines[0]);
  expect(entry).toMatchObject({
    level: 'error',
    msg: 'failed',
    err: { name: 'RangeError', code: 'ragged-row' },
  });
  expect(entry.err.stack[0]).toContain('log.test.ts');
});
