'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { request, useAction } from '@/components/ui/requests';
import { PASSWORD_LENGTH } from '@/lib/server/views';

const FIELDS = [
  { name: 'currentPassword', label: 'Current password', autoComplete: 'current-password' },
  { name: 'newPassword', label: 'New password', autoComplete: 'new-password' },
  { name: 'again', label: 'The new one again', autoComplete: 'new-password' },
];

export function PasswordForm({ email }: { email: string }) {
  const router = useRouter();
  const [changed, setChanged] = useState(false);
  const change = useAction(async (form: HTMLFormElement) => {
    setChanged(false);
    const { again, ...passwords } = Object.fromEntries(new FormData(form));
    if (again !== passwords.newPassword)
      throw new Error('The two new passwords differ, so nothing was changed.');
    await request('/api/password', { method: 'POST', json: passwords });
    form.reset();
    setChanged(true);
    router.refresh();
  });
  return (
    <Card
      title="Password"
      description={`At least ${PASSWORD_LENGTH.min} characters. Changing it signs you out everywhere else, and revokes your tokens.`}
    >
      <Form className="space-y-4" onSubmit={change.run}>
        {/* Tells a password manager whose password it is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <div className="grid gap-3 sm:grid-cols-3">
          {FIELDS.map((field) => (
            <TextField key={field.name} type="password" required {...field} />
          ))}
        </div>
        {change.error && <Callout tone="bad">{change.error}</Callout>}
        <div className="flex flex-wrap items-center gap-4">
          <Button type="submit" busy={change.busy}>
            Change password
          </Button>
          <p role="status" className="text-good text-sm">
            {changed && 'Your password has been changed.'}
          </p>
        </div>
      </Form>
    </Card>
  );
}
