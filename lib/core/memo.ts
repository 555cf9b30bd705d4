let remembered = new WeakMap<object, WeakMap<object, unknown>>();

/** Remembers a result for as long as its argument is alive. One that is not `kept` also goes at `forgetMemos`. */
export function memoByIdentity<Key extends object, Value>(
  compute: (key: Key) => Value,
  kept?: 'kept',
): (key: Key) => Value {
  const own = kept && new WeakMap<object, unknown>();
  const memo = (key: Key): Value => {
    let known = own ?? remembered.get(memo);
    if (!known) remembered.set(memo, (known = new WeakMap()));
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
  return memo;
}

/** For a process that keeps a large table: what is remembered about one can take as much memory again. */
export function forgetMemos(): void {
  remembered = new WeakMap();
}

export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}
