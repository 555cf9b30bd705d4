import type { Notice } from '@/lib/core/notice';
import type { ColumnRole, ColumnSummary } from './types';
import type { Column } from '@/lib/table/types';
import { quote, quoteAll } from '@/lib/core/wording';

/** Why columns are left out unasked, in the order that the notices come. */
const CAUSES = {
  'restates-target': {
    level: 'warning',
    label: 'Gives the answer away',
    why: 'the target is only restated there, which would make any score look perfect',
  },
  'identifier-column': {
    level: 'info',
    label: 'Identifier',
    why: 'an identifier says nothing about new rows',
  },
  'text-column': { level: 'info', label: 'Text', why: 'no words there were found to tell the classes apart' },
  'empty-column': { level: 'info', label: 'Empty', why: 'every cell is blank' },
  'constant-column': { level: 'info', label: 'Constant', why: 'every row has the same value' },
} as const;

export type Cause = keyof typeof CAUSES;

const MOST_DETAILED = 3;

/** The decisions made about a table's columns, by name, and the notices that explain them. */
export class Ledger {
  readonly notices: Notice[] = [];
  private readonly decisions = new Map<string, Partial<ColumnSummary>>();
  private readonly leftOut: { name: string; cause: Cause; detail?: string }[] = [];

  roleOf({ name }: Column): ColumnRole {
    return this.decisions.get(name)?.role ?? 'predictor';
  }

  record({ name }: Column, decision: Partial<ColumnSummary>): void {
    this.decisions.set(name, { ...this.decisions.get(name), ...decision });
  }

  /** `detail` follows the column's name in a sentence. */
  leaveOut(column: Column, cause: Cause, detail?: string): void {
    const { label, why } = CAUSES[cause];
    this.record(column, { role: 'ignored', reason: `${label}: ${detail ? `it ${detail}` : why}.` });
    this.leftOut.push({ name: column.name, cause, detail });
  }

  summarise(column: Column): ColumnSummary {
    const { name, type, missing } = column;
    return { name, type, role: 'predictor', missing, ...this.decisions.get(name) };
  }

  /** One notice for each cause, however many columns it has. */
  leftOutNotices(): Notice[] {
    return Object.entries(CAUSES).flatMap(([code, { level, why }]) => {
      const entries = this.leftOut.filter(({ cause }) => cause === code);
      if (entries.length === 0) return [];
      const columns = entries.map(({ name }) => name);
      const details = entries
        .slice(0, MOST_DETAILED)
        .map(({ name, detail }) => (detail ? ` ${entries.length > 1 ? quote(name) : 'It'} ${detail}.` : ''));
      const undo = level === 'warning' ? ' If a column is really known before the outcome, keep it.' : '';
      return {
        code,
        level,
        columns,
        message: `Left out ${quoteAll(columns)}: ${why}.${details.join('')}${undo}`,
        ...(undo && { options: ['keep'] }),
      };
    });
  }
}
