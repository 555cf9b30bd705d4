interface ArrayType {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): ArrayBufferView;
}

/** Arrays by name: a type and a length each. They start as zeros, unless marked `uncleared`. */
export type Layout = Record<string, readonly [type: ArrayType, length: number, contents?: 'uncleared']>;

export type Arrays<L extends Layout> = { [Name in keyof L]: InstanceType<L[Name][0]> };

export interface Kernel<Exports> {
  /**
   * Lays out arrays in the kernel's memory; an array's `byteOffset` is its pointer. They are scratch space, valid
   * until this kernel is next opened, so a model copies out what it keeps.
   */
  open<const L extends Layout>(layout: L): Arrays<L> & { run: Exports };
}

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;
/** The compiler puts a module's constants in the first page. */
const FIRST_FREE_BYTE = PAGE_BYTES;

/** A module of `lib/generated/kernels`, compiled on first use. `Exports` declares its functions. */
export function loadKernel<Exports>(base64: string): Kernel<Exports> {
  let compiled: WebAssembly.Module | undefined;
  // A WebAssembly memory never shrinks. Held weakly, it is reused during a run and freed some time after.
  let latest: WeakRef<{ memory: WebAssembly.Memory; run: Exports }> | undefined;

  function instantiate() {
    compiled ??= new WebAssembly.Module(Buffer.from(base64, 'base64'));
    const memory = new WebAssembly.Memory({ initial: 1 });
    const instance = {
      memory,
      run: new WebAssembly.Instance(compiled, { env: { memory } }).exports as Exports,
    };
    latest = new WeakRef(instance);
    return instance;
  }

  return {
    open<const L extends Layout>(layout: L) {
      const { memory, run } = latest?.deref() ?? instantiate();
      let end = FIRST_FREE_BYTE;
      const places = Object.entries(layout).map(([name, [type, length, contents]]) => {
        const start = end;
        // A spare line after each array lets a SIMD loop run past the last element.
        end += (Math.ceil((length * type.BYTES_PER_ELEMENT) / CACHE_LINE_BYTES) + 1) * CACHE_LINE_BYTES;
        return { name, type, length, contents, start, end };
      });
      const usedBefore = memory.buffer.byteLength;
      if (end > usedBefore) memory.grow(Math.ceil((end - usedBefore) / PAGE_BYTES));
      const { buffer } = memory;
      const bytes = new Uint8Array(buffer, 0, usedBefore);
      const opened: Record<string, unknown> = { run };
      for (const place of places) {
        if (place.contents !== 'uncleared') bytes.fill(0, place.start, place.end);
        opened[place.name] = new place.type(buffer, place.start, place.length);
      }
      return opened as Arrays<L> & { run: Exports };
    },
  };
}

/** The smallest multiple of `step` that is at least `count`. */
export function roundUp(count: number, step: number): number {
  return Math.ceil(count / step) * step;
}
