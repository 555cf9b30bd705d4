import type { Pieces } from '@/lib/table/matrix';

/** Adds up the time of the work that it is handed. Encoding stays outside it. */
export class Stopwatch {
  seconds = 0;

  time<T>(work: () => T, sign = 1): T {
    const start = performance.now();
    const result = work();
    this.seconds += (sign * (performance.now() - start)) / 1000;
    return result;
  }

  /** For pieces that will be encoded in the middle of timed work. */
  leaveOut({ width, column, take }: Pieces): Pieces {
    return {
      width,
      column: (index) => this.time(() => column(index), -1),
      take: (places) => this.time(() => take(places), -1),
    };
  }
}
