import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { RequestFailure, statusOf } from '@/components/ui/requests';

interface PreviewFailureProps {
  error: Error;
  onRetry(): void;
  /** Absent where nothing has been chosen. */
  onClear?(): void;
  onSkipRagged(): void;
}

export function PreviewFailure({ error, onRetry, onClear, onSkipRagged }: PreviewFailureProps) {
  if (statusOf(error) !== 400) {
    return (
      <Callout
        tone="bad"
        title="The preview could not be made"
        action={<Button onClick={onRetry}>Try again</Button>}
      >
        {error.message}
      </Callout>
    );
  }
  return (
    <Callout
      tone="bad"
      title={`The file could not be read${onClear ? ' with these choices' : ''}`}
      action={
        <>
          {error instanceof RequestFailure && error.options.includes('skipRagged') && (
            <Button onClick={onSkipRagged}>Leave out such rows</Button>
          )}
          {onClear ? (
            <Button onClick={onClear}>Clear the choices</Button>
          ) : (
            <ButtonLink href="/">Choose another file</ButtonLink>
          )}
        </>
      }
    >
      {error.message}
    </Callout>
  );
}
