import { useRouter } from 'next/navigation';
import { useEffect } from 'react';

const INTERVAL_MS = 1500;

/** Asks the server for the page again and again, while jobs are working on what it shows. */
export function useRefreshing(waiting: boolean): void {
  const router = useRouter();
  useEffect(() => {
    if (!waiting) return;
    const timer = setInterval(() => router.refresh(), INTERVAL_MS);
    return () => clearInterval(timer);
  }, [waiting, router]);
}
