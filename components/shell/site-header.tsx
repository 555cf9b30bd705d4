'use client';

import clsx from 'clsx';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { ThemeToggle } from './theme-toggle';

const PAGES = [
  { href: '/', section: /^\/($|datasets|models)/, label: 'Datasets' },
  { href: '/corpus', section: /^\/corpus/, label: 'Corpus' },
  { href: '/algorithms', section: /^\/algorithms/, label: 'Algorithms' },
  { href: '/evidence', section: /^\/evidence/, label: 'Evidence' },
  { href: '/regression', section: /^\/regression/, label: 'Regression' },
];

/** `children` sit beside the theme toggle. */
export function SiteHeader({ children }: { children?: ReactNode }) {
  const path = usePathname();
  return (
    <header className="bg-surface border-b print:hidden">
      <div className="mx-auto flex max-w-6xl flex-wrap items-center gap-x-2 md:gap-x-8 px-4 sm:px-6">
        <Link href="/" className="flex h-14 items-center gap-2.5 text-base font-semibold tracking-tight">
          <svg viewBox="0 0 24 24" className="size-6" aria-hidden>
            <rect width="24" height="24" rx="6" className="fill-accent" />
            <path
              d="M6.5 7.5h11M6.5 12h7.5M6.5 16.5h4"
              className="stroke-on-accent"
              strokeWidth="2.4"
              strokeLinecap="round"
            />
          </svg>
          WhichFit
        </Link>
        <nav
          aria-label="Main"
          hidden={path === '/sign-in'}
          className="order-last flex grow basis-full max-[360px]:-mx-3 justify-between gap-0.5 overflow-x-auto md:order-none md:grow-0 md:basis-auto md:gap-6"
        >
          {PAGES.map(({ href, section, label }) => {
            const current = section.test(path);
            return (
              <Link
                key={href}
                href={href}
                aria-current={current ? 'page' : undefined}
                className={clsx(
                  'flex h-10 items-center border-b-2 text-xs min-[360px]:text-[0.8125rem] font-medium -outline-offset-2 sm:text-sm md:h-14',
                  current ? 'border-accent' : 'text-muted hover:text-ink border-transparent',
                )}
              >
                {label}
              </Link>
            );
          })}
        </nav>
        <div className="ml-auto flex items-center gap-1">
          {children}
          <ThemeToggle />
        </div>
      </div>
    </header>
  );
}
