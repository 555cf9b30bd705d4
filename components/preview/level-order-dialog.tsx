'use client';

import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';

interface LevelOrderDialogProps {
  name: string;
  levels: string[];
  onSave(levels: string[]): void;
  onClose(): void;
}

export function LevelOrderDialog({ name, levels, onSave, onClose }: LevelOrderDialogProps) {
  const [order, setOrder] = useState(levels);
  function move(from: number, to: number) {
    if (to >= 0 && to < order.length) setOrder(order.with(from, order[to]).with(to, order[from]));
  }
  return (
    <Dialog
      title={`Order the levels of ${name}`}
      description="From the lowest to the highest."
      onClose={onClose}
    >
      <ol className="max-h-[50vh] divide-y overflow-y-auto rounded-lg border">
        {order.map((level, index) => (
          <li key={level} className="flex items-center gap-1 py-0.5 pr-1 pl-3 text-sm">
            <span className="text-muted w-6 tabular-nums">{index + 1}</span>
            <span className="min-w-0 flex-1 wrap-anywhere">{level}</span>
            {/* Not `disabled`, which would drop the keyboard's focus when a level reaches an end. */}
            <IconButton
              label={`Move ${level} up`}
              aria-disabled={index === 0}
              className="aria-disabled:opacity-40"
              onClick={() => move(index, index - 1)}
            >
              <ArrowUp />
            </IconButton>
            <IconButton
              label={`Move ${level} down`}
              aria-disabled={index === order.length - 1}
              className="aria-disabled:opacity-40"
              onClick={() => move(index, index + 1)}
            >
              <ArrowDown />
            </IconButton>
          </li>
        ))}
      </ol>
      <div className="mt-4 flex justify-end gap-2">
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          onClick={() => {
            onSave(order);
            onClose();
          }}
        >
          Use this order
        </Button>
      </div>
    </Dialog>
  );
}
