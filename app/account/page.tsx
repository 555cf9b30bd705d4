import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { PasswordForm } from '@/components/account/password-form';
import { SignOutButton } from '@/components/account/sign-out-button';
import { Tokens } from '@/components/account/tokens';
import { PageHeader } from '@/components/ui/page-header';
import { getAccount } from '@/lib/server/pages';

export const metadata: Metadata = { title: 'Account' };

export default async function AccountPage() {
  const { email, tokens } = (await getAccount()) ?? notFound();
  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader title="Account" actions={<SignOutButton />}>
        Signed in as {email}
      </PageHeader>
      <div className="space-y-6">
        <Tokens tokens={tokens} />
        <PasswordForm email={email} />
      </div>
    </div>
  );
}
