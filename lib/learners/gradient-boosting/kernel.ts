import code from '@/lib/generated/kernels/boosting';
import { loadKernel, type Layout } from '@/lib/kernels/load';

/** See lib/kernels/assembly/boosting.ts. */
interface Exports {
  begin(layout: number, seed: number): void;
  boost(layout: number, rounds: number, mostLeaves: number, rate: number, ridge: number): void;
  applyRounds(layout: number, rounds: number): void;
  setGroup(
    layout: number,
    index: number,
    binCount: number,
    bundled: boolean,
    pack: number,
    weight: number,
  ): void;
  layoutBytes: WebAssembly.Global;
  groupBytes: WebAssembly.Global;
  [field: `${string}At`]: WebAssembly.Global;
}

const kernel = loadKernel<Exports>(code);

/** Opens the kernel, and fills in its `Layout` record: each size and array goes to the field of its name. */
export function openLayout<const L extends Layout>(sizes: Record<string, number>, layout: L) {
  const { layoutBytes, groupBytes } = kernel.open({}).run;
  const own = {
    record: [Uint32Array, layoutBytes.value / 4],
    groups: [Uint8Array, (sizes.groupCount ?? 0) * groupBytes.value],
  } as const;
  const space = kernel.open({ ...layout, ...own }) as ReturnType<typeof kernel.open<L>> &
    ReturnType<typeof kernel.open<typeof own>>;
  const { run, record } = space;
  const placeOf = (field: string): number => run[`${field}At`].value / 4;
  for (const name of [...Object.keys(layout), 'groups']) record[placeOf(name)] = space[name].byteOffset;
  for (const [name, size] of Object.entries(sizes)) record[placeOf(name)] = size;
  return {
    arrays: space,
    run,
    layout: record.byteOffset,
    get: (field: string) => record[placeOf(field)],
    set: (field: string, value: number) => void (record[placeOf(field)] = value),
  };
}
