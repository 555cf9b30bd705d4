'use client';

import { useState } from 'react';
import { Button } from './button';
import { formatCount } from './format';

/** How much of a list that may be very long to show, and a button for more. It never hides just one or two. */
export function useShowMore(total: number, first: number) {
  const [wanted, setWanted] = useState(first);
  const count = total <= wanted + 2 ? total : wanted;
  const button = count < total && (
    <>
      <Button size="small" className="mt-2" onClick={() => setWanted(10 * wanted)}>
        Show more ({formatCount(total - count)} left)
      </Button>
      <p className="text-muted mt-1 hidden text-sm print:block">and {formatCount(total - count)} more</p>
    </>
  );
  return { count, button };
}
