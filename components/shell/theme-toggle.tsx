'use client';

import { Moon, Sun } from 'lucide-react';
import { IconButton } from '@/components/ui/button';
import { THEME_COOKIE } from './theme';

const YEAR_SECONDS = 365 * 24 * 3600;

/** Switching back to the system's theme forgets the choice, so the page follows the system again. */
function toggleTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  if (next === system) delete dataset.theme;
  else dataset.theme = next;
  document.cookie = `${THEME_COOKIE}=${next}; path=/; samesite=lax; max-age=${next === system ? 0 : YEAR_SECONDS}`;
}

export function ThemeToggle() {
  return (
    <IconButton label="Switch between light and dark" onClick={toggleTheme}>
      {/* Only the style sheet knows the system's theme, so it makes one of the two transparent. */}
      <span className="grid *:col-start-1 *:row-start-1">
        <Moon className="text-[color:light-dark(currentcolor,transparent)]" />
        <Sun className="text-[color:light-dark(transparent,currentcolor)]" />
      </span>
    </IconButton>
  );
}
