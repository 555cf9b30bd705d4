import { Select } from '@/components/ui/select';
import { withFormat, type EditorProps } from './edits';

/** Everything else on the page depends on the sheet, so this stands at its top. */
export function SheetPicker({ preview: { format }, options, onChange }: EditorProps) {
  if (!format.sheets || format.sheets.length < 2) return null;
  return (
    <Select
      label="Sheet"
      className="w-56"
      value={options.sheet ?? format.sheet ?? ''}
      onChange={(sheet) => onChange(withFormat(options, { sheet }))}
      options={format.sheets.map((sheet) => ({ value: sheet, label: sheet }))}
    />
  );
}
