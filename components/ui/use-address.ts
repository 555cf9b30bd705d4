import { usePathname, useRouter } from 'next/navigation';
import { useOptimistic, useTransition } from 'react';
import { addressOf } from './address';

/**
 * Keeps a page's view in its address. Switches move at once, and `pending` holds until the server has answered.
 * A `local` view is one that the browser can draw alone, so the server is not asked.
 */
export function useAddress<View extends Record<string, string>>(
  current: View,
  defaults: View,
  { local = false } = {},
) {
  const router = useRouter();
  const path = usePathname();
  const [view, setView] = useOptimistic(current);
  const [pending, startTransition] = useTransition();
  function change(changes: Partial<View>) {
    const next = { ...view, ...changes };
    const address = addressOf(path, next, defaults);
    startTransition(() => {
      setView(next);
      if (local) history.replaceState(null, '', address);
      else router.replace(address, { scroll: false });
    });
  }
  return { view, change, pending };
}
