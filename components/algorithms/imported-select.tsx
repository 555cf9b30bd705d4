import { Select } from '@/components/ui/select';
import { importedInfo } from '@/lib/recommend/imported';

/** Which imported algorithms stand beside ours. It is absent until there is one. */
export function ImportedSelect({
  ids,
  value,
  onChange,
}: {
  ids: readonly string[];
  value: string;
  onChange(value: string): void;
}) {
  if (ids.length === 0) return null;
  const options = [
    { value: 'all', label: 'All' },
    { value: 'none', label: 'None' },
    ...ids.map((id) => ({ value: id, label: importedInfo(id).name })),
  ];
  return (
    <Select
      label="Imported algorithms"
      value={value}
      options={options}
      onChange={onChange}
      className="w-48"
    />
  );
}
