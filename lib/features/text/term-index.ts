/** Numbers terms, which are 32-bit hashes, from 0 in order of arrival. Open addressing is far quicker than a Map. */
export class TermIndex {
  size = 0;
  /** By number. */
  terms = new Int32Array(512);
  /** Pairs of a term's number plus 1, or 0, and the term, so that a search reads one line of memory. */
  private slots = new Int32Array(2048);

  static of(terms: Int32Array): TermIndex {
    const index = new TermIndex();
    index.resize(Math.max(512, 2 ** Math.ceil(Math.log2(terms.length + 1))));
    for (let i = 0; i < terms.length; i++) index.add(terms[i]);
    return index;
  }

  /** -1 for a term that was never added. */
  find(term: number): number {
    return this.slots[this.slotOf(term)] - 1;
  }

  add(term: number): number {
    const slot = this.slotOf(term);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    this.terms[this.size] = term;
    this.slots[slot] = ++this.size;
    this.slots[slot + 1] = term;
    if (this.size === this.terms.length) this.resize(2 * this.size);
    return this.size - 1;
  }

  /** Latest first, so that the search for each still finds it. */
  clear(): void {
    while (this.size > 0) this.slots[this.slotOf(this.terms[--this.size])] = 0;
  }

  private slotOf(term: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = term & mask;
    while (slots[slot] > 0 && slots[slot + 1] !== term) slot = (slot + 2) & mask;
    return slot;
  }

  private resize(room: number): void {
    const { terms } = this;
    this.terms = new Int32Array(room);
    this.slots = new Int32Array(4 * room);
    const { size } = this;
    this.size = 0;
    for (let i = 0; i < size; i++) this.add(terms[i]);
  }
}
