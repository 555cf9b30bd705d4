'use client';

import { LogOut } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { request, useAction } from '@/components/ui/requests';

export function SignOutButton() {
  const signOut = useAction(async () => {
    await request('/api/session', { method: 'DELETE' });
    // A full load, so that the router forgets the pages that it holds.
    location.replace('/sign-in');
  });
  return (
    <>
      {signOut.error && <Callout tone="bad">{signOut.error}</Callout>}
      <Button busy={signOut.busy} onClick={() => signOut.run()}>
        <LogOut />
        Sign out
      </Button>
    </>
  );
}
