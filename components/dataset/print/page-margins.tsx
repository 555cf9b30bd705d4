/** Every character but letters and digits is escaped, so that a user's text can end neither the string nor the element. */
function cssString(text: string): string {
  return `"${text.replace(/[^a-z\d]/giu, (character) => `\\${character.codePointAt(0)?.toString(16)} `)}"`;
}

/** Names the report, and numbers the sheet, at the foot of each. */
export function PageMargins({ title }: { title: string }) {
  const type = 'font: 9px "Inter Variable", sans-serif; color: #5c5f68';
  return (
    <style>{`@page {
      margin: 14mm 12mm 16mm;
      @bottom-left { content: ${cssString(title)}; ${type} }
      @bottom-right { content: "Page " counter(page) " of " counter(pages); white-space: nowrap; ${type} }
    }`}</style>
  );
}
