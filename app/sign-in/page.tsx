import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import { SignInForm } from '@/components/account/sign-in-form';
import { getViewer } from '@/lib/server/pages';

export const metadata: Metadata = { title: 'Sign in' };

/** Only a path of this site, so that a link to this page cannot send people elsewhere. */
const OWN_PATH = /^(\/[\w-]+)+(\?analysis=[\w-]+)?$/;

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: string | string[] }>;
}) {
  const destination = OWN_PATH.exec(String((await searchParams).next ?? ''))?.[0] ?? '/';
  if (await getViewer()) redirect(destination);
  return (
    <div className="mx-auto max-w-sm sm:pt-12">
      <h1 className="text-center text-2xl font-semibold tracking-tight sm:text-3xl">Sign in to WhichFit</h1>
      <p className="text-muted mt-2 mb-6 text-center">Other users do not see your datasets.</p>
      <SignInForm destination={destination} />
      <p className="text-muted mt-6 text-center text-sm text-balance">
        For an account or a new password, ask whoever runs this server. They use{' '}
        <code className="whitespace-nowrap">whichfit account</code>.
      </p>
    </div>
  );
}
