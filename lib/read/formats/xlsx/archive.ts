// A workbook is a zip archive of XML parts. Each part is unzipped and parsed as a stream.
import { Parser } from 'saxen';
import yauzl from 'yauzl';
import { InputError } from '@/lib/core/errors';
import { checkBytes, LIMITS } from '../../limits';

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace's prefix. Attributes are parsed on demand, and their values are still escaped. */
export interface XmlHandler {
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

export interface Archive {
  /** In lower case, as are those that `parse` takes. */
  paths: string[];
  parse(path: string, handler: XmlHandler): Promise<void>;
}

export function damaged(): InputError {
  return new InputError(
    'damaged-file',
    'The workbook is damaged or cut short. Open it in a spreadsheet and save it again, as .xlsx or CSV.',
  );
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** saxen's own decoder cuts a character such as &#128512; to 16 bits. */
export function unescaped(text = ''): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:#(\d+|x[\da-fA-F]+)|(amp|lt|gt|quot|apos));/g, (_, code?: string, name = '') =>
    code ? String.fromCodePoint(Number(`0${code}`)) : ENTITIES[name],
  );
}

const localName = (name: string) => (name.length > 2 ? name.slice(name.indexOf(':') + 1) : name);

export async function openArchive(bytes: Buffer): Promise<Archive> {
  const zip = await yauzl.fromBufferPromise(bytes);
  const entries = new Map<string, yauzl.Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  let unzipped = 0;
  return {
    paths: [...entries.keys()],
    async parse(path, { open, close, text }) {
      const entry = entries.get(path);
      if (!entry) throw damaged();
      // yauzl stops at a part that is larger than it says.
      checkBytes((unzipped += entry.uncompressedSize), true);
      let sinceTag = 0;
      const parser = new Parser().on('openTag', (name, attributes) => {
        sinceTag = 0;
        open(localName(name), attributes);
      });
      if (close) parser.on('closeTag', (name) => close(localName(name)));
      if (text) parser.on('text', (escaped) => text(unescaped(escaped))).on('cdata', text);
      for await (const xml of (await zip.openReadStreamPromise(entry)).setEncoding('utf8')) {
        if ((sinceTag += xml.length) > LIMITS.rowLength) throw damaged();
        parser.write(xml);
      }
      parser.end();
    },
  };
}
