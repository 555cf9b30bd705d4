import type { Numbers } from './numbers-table';

const SVG = 'http://www.w3.org/2000/svg';
const PADDING = 16;
const TITLE_HEIGHT = 46;
const PAINT = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'opacity',
];
const TYPE = ['font-size', 'font-weight', 'text-anchor', 'paint-order'];

export function saveFile(name: string, type: string, content: string | Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function saveCsv(name: string, content: Numbers | Blob): Promise<void> {
  // The CSV writer is loaded only by those who download.
  const { BYTE_ORDER_MARK, toCsv } = await import('@/lib/table/write-csv');
  const csv =
    content instanceof Blob ? content : toCsv([content.columns, ...content.rows].map((row) => [...row]));
  saveFile(`${name}.csv`, 'text/csv', new Blob([BYTE_ORDER_MARK, csv]));
}

function withAttributes<Target extends Element>(target: Target, attributes: Record<string, string | number>) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

function create(tag: string, attributes: Record<string, string | number>, text: string | null = null) {
  const element = withAttributes(document.createElementNS(SVG, tag), attributes);
  element.textContent = text;
  return element;
}

/** A copy with its colours and type written out, since the page's style sheet does not travel with it. */
function detach(drawing: SVGSVGElement): SVGSVGElement {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll('*')];
  [drawing, ...drawing.querySelectorAll('*')].forEach((original, index) => {
    const style = getComputedStyle(original);
    for (const name of ['class', 'style', 'href', 'tabindex']) copies[index].removeAttribute(name);
    for (const name of original.closest('text') ? [...PAINT, ...TYPE] : PAINT) {
      copies[index].setAttribute(name, style.getPropertyValue(name));
    }
  });
  return copy;
}

/** One stand-alone picture of the charts in `region`, with the texts marked `data-chart-text`, each where it lies. */
export function toSvg(region: HTMLElement, title: string, subtitle: string): string {
  const frame = region.getBoundingClientRect();
  const place = (element: Element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left - frame.left + PADDING, y: top - frame.top + PADDING + TITLE_HEIGHT, width, height };
  };
  const size = {
    width: Math.ceil(Math.max(frame.width, 8 * title.length, 6 * subtitle.length) + 2 * PADDING),
    height: Math.ceil(frame.height + 2 * PADDING + TITLE_HEIGHT),
  };
  const { backgroundColor, color } = getComputedStyle(region);
  const picture = create('svg', {
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    'font-family': 'Inter, Helvetica, Arial, sans-serif',
  });
  picture.append(
    create('title', {}, title),
    create('rect', { ...size, fill: backgroundColor }),
    create('text', { x: PADDING, y: PADDING + 14, fill: color, 'font-size': 15, 'font-weight': 600 }, title),
    create('text', { x: PADDING, y: PADDING + 32, fill: color, 'font-size': 11 }, subtitle),
  );
  for (const drawing of region.querySelectorAll('svg')) {
    if (drawing.closest('.recharts-tooltip-wrapper')) continue;
    picture.append(withAttributes(detach(drawing), place(drawing)));
  }
  for (const label of region.querySelectorAll('[data-chart-text]')) {
    const { x, y, height } = place(label);
    const style = getComputedStyle(label);
    const look = { fill: style.color, 'font-size': style.fontSize, 'font-weight': style.fontWeight };
    picture.append(create('text', { x, y: y + height / 2, dy: '0.35em', ...look }, label.textContent));
  }
  return new XMLSerializer().serializeToString(picture);
}
