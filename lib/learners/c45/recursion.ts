/** A recursive function written as a generator: it yields a call to itself and is handed the result. */
export type Recursion<Result> = Generator<Recursion<Result>, Result, Result>;

/** Runs it on the heap, since a tree can be deeper than the call stack. */
export function recurse<Result>(call: Recursion<Result>): Result {
  const waiting: Recursion<Result>[] = [];
  let running: Recursion<Result> | undefined = call;
  let step = running.next();
  for (;;) {
    if (step.done) {
      running = waiting.pop();
      if (!running) return step.value;
      step = running.next(step.value);
    } else {
      waiting.push(running);
      running = step.value;
      step = running.next();
    }
  }
}
