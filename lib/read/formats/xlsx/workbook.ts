// What a workbook's sheets share: their list, the date system, the texts and the number formats.
import { posix } from 'node:path';
import { detach } from '../../cells/word-list';
import { notATable } from '../not-a-table';
import { unescaped, type Archive } from './archive';
import { shownByBuiltIn, shownByCode, spellText, type DateSystem, type Shown } from './values';

export interface SheetEntry {
  name: string;
  path: string;
  hidden: boolean;
}

export interface Workbook {
  archive: Archive;
  /** Those that hold cells, so no charts. */
  sheets: SheetEntry[];
  dateSystem: DateSystem;
  texts: string[];
  /** For each style that a cell can name. */
  shown: Shown[];
}

interface Relation {
  id: string | undefined;
  /** The last word of its address, which differs between strict and transitional files. */
  type: string;
  path: string;
}

async function relationsOf(archive: Archive, part: string): Promise<Relation[]> {
  const folder = posix.dirname(part);
  const path = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const relations: Relation[] = [];
  if (!archive.paths.includes(path)) return relations;
  await archive.parse(path, {
    open(name, attributes) {
      if (name !== 'Relationship') return;
      const { Id: id, Type: type = '', Target: target } = attributes();
      const address = unescaped(target).replaceAll('\\', '/').toLowerCase();
      relations.push({ id, type: posix.basename(type), path: posix.resolve('/', folder, address).slice(1) });
    },
  });
  return relations;
}

function refuseOtherZip(paths: string[]): never {
  if (paths.includes('xl/workbook.bin')) throw notATable('a binary Excel workbook (.xlsb)');
  if (paths.includes('content.xml')) throw notATable('an OpenDocument file');
  if (paths.some((path) => /^(word|ppt)\//.test(path))) throw notATable('a Word or PowerPoint document');
  if (paths.some((path) => path.endsWith('.iwa'))) throw notATable('an Apple Numbers document');
  throw notATable('a zip archive', 'Unpack it and use the table inside.');
}

/** Gathers the runs of one text, without the pronunciations that Japanese workbooks add. */
export class TextRuns {
  private text = '';
  private inRun = false;
  private inPronunciation = false;

  enter(name: string, entering: boolean): void {
    if (name === 't') this.inRun = entering && !this.inPronunciation;
    else if (name === 'rPh') this.inPronunciation = entering;
  }

  add(text: string): void {
    if (this.inRun) this.text += text;
  }

  take(): string {
    const text = spellText(this.text);
    this.text = '';
    return text;
  }
}

async function readTexts(archive: Archive, path: string): Promise<string[]> {
  const texts: string[] = [];
  const runs = new TextRuns();
  await archive.parse(path, {
    open: (name) => runs.enter(name, true),
    text: (text) => runs.add(text),
    close: (name) => (name === 'si' ? texts.push(detach(runs.take())) : runs.enter(name, false)),
  });
  return texts;
}

async function readStyles(archive: Archive, path: string): Promise<Shown[]> {
  const own = new Map<number, Shown>();
  const formats: number[] = [];
  let section = '';
  await archive.parse(path, {
    open(name, attributes) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      else if (name === 'xf' && section === 'cellXfs') formats.push(Number(attributes().numFmtId));
      else if (name === 'numFmt' && section === 'numFmts')
        own.set(Number(attributes().numFmtId), shownByCode(unescaped(attributes().formatCode)));
    },
  });
  return formats.map((id) => own.get(id) ?? shownByBuiltIn(id));
}

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const main = (await relationsOf(archive, '')).find(({ type }) => type === 'officeDocument');
  const part = main?.path ?? 'xl/workbook.xml';
  if (!archive.paths.includes(part) || /^(word|ppt)\/|\.bin$/.test(part)) refuseOtherZip(archive.paths);
  const relations = await relationsOf(archive, part);
  const worksheets = new Map(
    relations.filter(({ type }) => type === 'worksheet').map(({ id, path }) => [id, path]),
  );
  const book: Workbook = { archive, sheets: [], dateSystem: 1900, texts: [], shown: [] };
  await archive.parse(part, {
    open(element, attributes) {
      if (element === 'workbookPr' && /^(1|true)$/.test(attributes().date1904 ?? '')) book.dateSystem = 1904;
      if (element !== 'sheet') return;
      const { name, state = 'visible', ...others } = attributes();
      const path = worksheets.get(Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1]);
      if (path) book.sheets.push({ name: spellText(unescaped(name)), path, hidden: state !== 'visible' });
    },
  });
  const pathOf = (wanted: string) =>
    [
      relations.find(({ type }) => type === wanted)?.path,
      posix.join(posix.dirname(part), `${wanted.toLowerCase()}.xml`),
    ].find((path) => path && archive.paths.includes(path));
  const [texts, styles] = [pathOf('sharedStrings'), pathOf('styles')];
  if (texts) book.texts = await readTexts(archive, texts);
  if (styles) book.shown = await readStyles(archive, styles);
  return book;
}
