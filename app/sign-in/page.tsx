import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import { SignInForm } from '@/components/account/sign-in-form';
import { getViewer } from '@/lib/server/pages';
import { ownPage } from '@/lib/server/sign-in-address';

export const metadata: Metadata = { title: 'Sign in' };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: string | string[]; ended?: string }>;
}) {
  const { next = '/', ended } = await searchParams;
  const destination = ownPage(String(next));
  if (await getViewer()) redirect(destination);
  return (
    <div className="mx-auto max-w-sm sm:pt-12">
      <h1 className="text-center text-2xl font-semibold tracking-tight sm:text-3xl">Sign in to WhichFit</h1>
      <p className="text-muted mt-2 mb-6 text-center">
        {ended
          ? 'You have been signed out. Sign in to go on where you were.'
          : 'Other users do not see your datasets.'}
      </p>
      <SignInForm destination={destination} />
      <p className="text-muted mt-6 text-center text-sm text-balance">
        For an account or a forgotten password, ask whoever runs this server. They use{' '}
        <code className="whitespace-nowrap">whichfit account</code>.
      </p>
    </div>
  );
}
