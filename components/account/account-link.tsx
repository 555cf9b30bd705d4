import { CircleUserRound } from 'lucide-react';
import { ButtonLink } from '@/components/ui/button';

export function AccountLink({ email }: { email: string }) {
  return (
    <ButtonLink href="/account" variant="ghost" size="icon" aria-label="Account" title={email}>
      <CircleUserRound />
    </ButtonLink>
  );
}
