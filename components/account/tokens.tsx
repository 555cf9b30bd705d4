'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { LocalTime } from '@/components/ui/local-time';
import { request, requestJson, useAction } from '@/components/ui/requests';
import { type NewToken, type Token, TOKEN_NAME_LENGTH } from '@/lib/server/views';

export function Tokens({ tokens }: { tokens: Token[] }) {
  const router = useRouter();
  const [name, setName] = useState('');
  const [created, setCreated] = useState<NewToken | null>(null);
  const create = useAction(async () => {
    setCreated(await requestJson<NewToken>('/api/tokens', { method: 'POST', json: { name } }));
    setName('');
    router.refresh();
  });
  const revoke = useAction(async (id: string) => {
    await request(`/api/tokens/${id}`, { method: 'DELETE' });
    if (id === created?.id) setCreated(null);
    router.refresh();
  });
  const error = create.error ?? revoke.error;
  return (
    <Card
      title="API tokens"
      description="A script with a token can read, add and delete your datasets, until you revoke it."
    >
      <div className="space-y-4">
        <Form className="flex flex-wrap items-end gap-2" onSubmit={create.run}>
          <TextField
            label="What is it for?"
            className="flex-1 basis-48"
            placeholder="Nightly upload"
            maxLength={TOKEN_NAME_LENGTH}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
          <Button type="submit" variant="primary" busy={create.busy} disabled={name.trim() === ''}>
            Create token
          </Button>
        </Form>
        {error && <Callout tone="bad">{error}</Callout>}
        {created && (
          <Callout tone="good" title="Copy it now. It is not shown again.">
            <output aria-label="New token" className="my-2 block font-mono break-all select-all">
              {created.token}
            </output>
            Send it in the header <code>Authorization: Bearer TOKEN</code>.
          </Callout>
        )}
        {tokens.length > 0 && (
          <ul className="divide-y border-t">
            {tokens.map((token) => (
              <TokenRow key={token.id} token={token} onRevoke={() => revoke.run(token.id)} />
            ))}
          </ul>
        )}
      </div>
    </Card>
  );
}

function TokenRow({ token, onRevoke }: { token: Token; onRevoke(): void }) {
  const { name, start, createdAt, lastUsedAt } = token;
  return (
    <li className="flex items-center justify-between gap-4 py-3 last:pb-0">
      <div className="min-w-0">
        <p className="truncate font-medium">{name}</p>
        <p className="text-muted text-xs">
          <code>{start}…</code> · made <LocalTime iso={createdAt} /> ·{' '}
          {lastUsedAt ? (
            <>
              last used <LocalTime iso={lastUsedAt} />
            </>
          ) : (
            'never used'
          )}
        </p>
      </div>
      <Button size="small" aria-label={`Revoke ${name}`} onClick={onRevoke}>
        Revoke
      </Button>
    </li>
  );
}
