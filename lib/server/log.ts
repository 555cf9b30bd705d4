import { type DestinationStream, type Logger, pino } from 'pino';
import { outageOf } from '@/lib/store/outage';

/** An error's kind and place. Its message stays out, since it may quote a cell, a query's values or a password. */
function withoutMessage(error: unknown) {
  const { name, code, message = '', stack = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  const frames = stack
    .replace(message, '')
    .split('\n')
    .filter((line) => line.startsWith('    at '));
  return { name, code: outageOf(error)?.code ?? code, stack: frames.slice(0, 6).map((line) => line.trim()) };
}

/** One JSON object a line, on standard error. */
export function createLog(level: string, destination: DestinationStream = process.stderr): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: withoutMessage },
    },
    destination,
  );
}
