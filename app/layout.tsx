import '@fontsource-variable/inter';
import './globals.css';
import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { AccountLink } from '@/components/account/account-link';
import { SiteHeader } from '@/components/shell/site-header';
import { THEME_COOKIE } from '@/components/shell/theme';
import { CatalogProvider } from '@/components/ui/catalog';
import { ALGORITHMS } from '@/lib/learners/registry';
import { MEASURES } from '@/lib/measures/registry';
import { getViewer } from '@/lib/server/pages';

export const metadata: Metadata = {
  title: { default: 'WhichFit', template: '%s · WhichFit' },
  description: 'Which classifier should I use on this table? Upload it, get a ranking, and watch it checked.',
};

const measures = MEASURES.map(({ id, name, explanation, source, paper, kind }) => {
  return { id, name, explanation, source, paper, kind };
});

export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = (await cookies()).get(THEME_COOKIE)?.value;
  // If the database is away, the page says so, inside this frame.
  const email = (await getViewer().catch(() => null))?.email;
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <a
          href="#content"
          className="bg-surface fixed -top-20 left-4 z-50 rounded-lg border px-4 py-2 focus:top-2 print:hidden"
        >
          Skip to the content
        </a>
        <CatalogProvider algorithms={ALGORITHMS} measures={measures}>
          <SiteHeader>{email && <AccountLink email={email} />}</SiteHeader>
          <main id="content" className="mx-auto max-w-6xl px-4 pt-8 pb-24 sm:px-6 sm:pt-10 print:p-0">
            {children}
          </main>
        </CatalogProvider>
      </body>
    </html>
  );
}
