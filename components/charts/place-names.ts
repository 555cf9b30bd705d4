export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Placement {
  box: Box;
  /** Where a line from the mark ends, for a name that could be taken for another mark's. */
  leader: Point | null;
}

const MARK = 7;
const GAPS = [10, 22, 36, 52];
/** A name belongs to its mark without a line only where every other mark is this much further from it. */
const CLEARANCE = 8;

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const within = (a: Box, b: Box) =>
  a.x >= b.x && a.x + a.width <= b.x + b.width && a.y >= b.y - MARK && a.y + a.height <= b.y + b.height;
const nearestIn = (box: Box, { x, y }: Point): Point => ({
  x: Math.min(box.x + box.width, Math.max(box.x, x)),
  y: Math.min(box.y + box.height, Math.max(box.y, y)),
});

export function distanceTo(box: Box, point: Point): number {
  const { x, y } = nearestIn(box, point);
  return Math.hypot(x - point.x, y - point.y);
}

function around({ x, y }: Point, width: number, height: number, gap: number): Box[] {
  const beside = [gap, -gap - width].map((left) => [left, -height / 2]);
  const overAndUnder = [-width / 2, -width, 0, gap, -gap - width].flatMap((left) => [
    [left, -gap - height],
    [left, gap],
  ]);
  return [...beside, ...overAndUnder].map(([left, top]) => ({ x: x + left, y: y + top, width, height }));
}

/** For each mark, the nearest free place for its name that is clear of the other marks; null where there is no room. */
export function placeNames(marks: readonly (Point & { width: number })[], height: number, area: Box) {
  const taken: Box[] = marks.map(({ x, y }) => ({
    x: x - MARK,
    y: y - MARK,
    width: 2 * MARK,
    height: 2 * MARK,
  }));
  return marks.map((mark): Placement | null => {
    const roomOf = (box: Box) =>
      Math.min(...marks.map((other) => (other === mark ? Infinity : distanceTo(box, other))));
    const free = GAPS.flatMap((gap) => around(mark, mark.width, height, gap)).filter(
      (box) => within(box, area) && !taken.some((other) => overlap(box, other)),
    );
    const box = free.find((each) => roomOf(each) >= GAPS[0] + CLEARANCE) ?? free.at(0);
    if (!box) return null;
    taken.push(box);
    const own = distanceTo(box, mark);
    const isPlain = own < GAPS[1] && roomOf(box) >= own + CLEARANCE;
    return { box, leader: isPlain ? null : nearestIn(box, mark) };
  });
}
