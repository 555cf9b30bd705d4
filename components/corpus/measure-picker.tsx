import { Plus } from 'lucide-react';
import { useRef, useState, type KeyboardEvent } from 'react';
import { IconButton } from '@/components/ui/button';
import { useCatalog } from '@/components/ui/catalog';
import { Select } from '@/components/ui/select';

/** Arrows and letters move through a closed box, so what they reach is added only by Enter or the button. */
export function MeasurePicker({ taken, onAdd }: { taken: readonly string[]; onAdd(measure: string): void }) {
  const { measures } = useCatalog();
  const [reached, setReached] = useState('');
  const byKeys = useRef(false);
  const box = useRef<HTMLDivElement>(null);
  function add(measure: string) {
    if (measure) onAdd(measure);
    setReached('');
    box.current?.querySelector('select')?.focus();
  }
  function onKeyDown(event: KeyboardEvent) {
    byKeys.current = event.key !== 'Enter' && event.key !== ' ';
    if (event.key !== 'Enter' || !reached) return;
    event.preventDefault();
    add(reached);
  }
  return (
    <div
      ref={box}
      className="flex items-end gap-1"
      onKeyDown={onKeyDown}
      onPointerDown={() => (byKeys.current = false)}
    >
      <Select
        label="Meta-feature"
        className="flex-1"
        value={reached}
        onChange={(measure) => (byKeys.current ? setReached(measure) : add(measure))}
        options={[
          { value: '', label: 'Add…' },
          ...measures.map(({ id, name }) => ({ value: id, label: name, disabled: taken.includes(id) })),
        ]}
      />
      {reached && (
        <IconButton label="Add this filter" onClick={() => add(reached)}>
          <Plus />
        </IconButton>
      )}
    </div>
  );
}
