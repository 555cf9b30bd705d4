'use client';

import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { request, useAction } from '@/components/ui/requests';

export function SignInForm({ destination }: { destination: string }) {
  const signIn = useAction(async (form: HTMLFormElement) => {
    await request('/api/session', { method: 'POST', json: Object.fromEntries(new FormData(form)) });
    // The server never sees the part after #, which the browser carries through its redirects.
    location.replace(destination + location.hash);
  });
  return (
    <Card>
      <Form className="space-y-4" onSubmit={signIn.run}>
        <TextField label="Email address" name="email" type="email" autoComplete="username" required />
        <TextField
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
        {signIn.error && <Callout tone="bad">{signIn.error}</Callout>}
        <Button type="submit" variant="primary" size="large" className="w-full" busy={signIn.busy}>
          Sign in
        </Button>
      </Form>
    </Card>
  );
}
