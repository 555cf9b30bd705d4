// Where the records' fields are, so that the caller sets them by name.
import { Group, groupAt, Layout } from './layout';

export const layoutBytes = offsetof<Layout>();
export const groupBytes = offsetof<Group>();

export const rowsAt = offsetof<Layout>('rows');
export const strideAt = offsetof<Layout>('stride');
export const classesAt = offsetof<Layout>('classes');
export const groupCountAt = offsetof<Layout>('groupCount');
export const histogramBytesAt = offsetof<Layout>('histogramBytes');
export const leastRowsAt = offsetof<Layout>('leastRows');
export const chancesAt = offsetof<Layout>('chances');
export const groupsAt = offsetof<Layout>('groups');
export const firstColumnsAt = offsetof<Layout>('firstColumns');
export const binsAt = offsetof<Layout>('bins');
export const placesAt = offsetof<Layout>('places');
export const labelsAt = offsetof<Layout>('labels');
export const scoresAt = offsetof<Layout>('scores');
export const highestAt = offsetof<Layout>('highest');
export const inverseTotalsAt = offsetof<Layout>('inverseTotals');
export const errorsAt = offsetof<Layout>('errors');
export const pairsAt = offsetof<Layout>('pairs');
export const squaresAt = offsetof<Layout>('squares');
export const leafOfRowAt = offsetof<Layout>('leafOfRow');
export const leftBitsAt = offsetof<Layout>('leftBits');
export const rightBitsAt = offsetof<Layout>('rightBits');
export const chosenRowsAt = offsetof<Layout>('chosenRows');
export const histogramsAt = offsetof<Layout>('histograms');
export const splitCountsAt = offsetof<Layout>('splitCounts');
export const splitColumnsAt = offsetof<Layout>('splitColumns');
export const splitLeavesAt = offsetof<Layout>('splitLeaves');
export const splitBinsAt = offsetof<Layout>('splitBins');
export const leafValuesAt = offsetof<Layout>('leafValues');
export const treesAt = offsetof<Layout>('trees');
export const splitsAt = offsetof<Layout>('splits');

export function setGroup(
  layout: Layout,
  index: i32,
  binCount: i32,
  bundled: i32,
  pack: i32,
  weight: i32,
): void {
  const group = groupAt(layout, index);
  group.binCount = binCount;
  group.bundled = bundled;
  group.pack = pack;
  group.weight = weight;
}
