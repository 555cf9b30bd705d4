'use client';

import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

interface TabsProps {
  label: string;
  tabs: readonly { id: string; label: ReactNode; content: ReactNode }[];
  /** With `onChange`, for a caller that keeps the choice itself. */
  value?: string;
  onChange?(id: string): void;
}

export function Tabs({ label, tabs, value, onChange }: TabsProps) {
  return (
    <Radix.Root defaultValue={tabs[0].id} value={value} onValueChange={onChange}>
      <Radix.List aria-label={label} className="flex gap-5 overflow-x-auto border-b sm:gap-6 print:hidden">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.id}
            value={tab.id}
            className="text-muted hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink h-10 border-b-2 border-transparent text-sm font-medium whitespace-nowrap -outline-offset-2"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} className="mt-6 rounded-xl print:mt-0">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
