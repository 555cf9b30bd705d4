'use client';

import { Tabs as Radix } from 'radix-ui';
import { useEffect, useRef, type ReactNode } from 'react';

interface TabsProps {
  label: string;
  tabs: readonly { id: string; label: ReactNode; content: ReactNode }[];
  /** With `onChange`, for a caller that keeps the choice itself. */
  value?: string;
  onChange?(id: string): void;
}

export function Tabs({ label, tabs, value, onChange }: TabsProps) {
  const list = useRef<HTMLDivElement>(null);
  const shown = useRef(value);
  useEffect(() => {
    // A button that opens another tab vanishes with its own, and would leave the keyboard at the top of the page.
    if (shown.current !== value) list.current?.querySelector<HTMLElement>('[data-state=active]')?.focus();
    shown.current = value;
  }, [value]);
  return (
    <Radix.Root activationMode="manual" defaultValue={tabs[0].id} value={value} onValueChange={onChange}>
      <Radix.List
        ref={list}
        aria-label={label}
        className="flex gap-5 overflow-x-auto border-b sm:gap-6 print:hidden"
      >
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
