import type { ColumnRole } from '@/lib/roles/types';
import type { ColumnType } from '@/lib/table/types';

export const TYPE_NAMES: Record<ColumnType, string> = {
  numeric: 'Number',
  nominal: 'Category',
  ordinal: 'Ordered category',
  date: 'Date',
  text: 'Free text',
};

export const ROLE_NAMES: Record<ColumnRole, string> = {
  predictor: 'Predictor',
  ignored: 'Left out',
  target: 'Target',
  group: 'Subject',
  time: 'Time order',
  fold: 'Fold number',
};
