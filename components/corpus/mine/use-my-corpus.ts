import { useRouter } from 'next/navigation';
import useSWR from 'swr';
import { request, requestJson, useAction } from '@/components/ui/requests';
import type { CorpusEntry, MyCorpus } from '@/lib/server/corpus-views';
import { MY_CORPUS } from '../addresses';

const POLL_MS = 1000;

const isWorking = ({ status }: CorpusEntry) => status === 'computing' || status === 'updating';

/** The viewer's corpus, followed while jobs work on it, and one way to change it. */
export function useMyCorpus(initial?: MyCorpus) {
  const router = useRouter();
  const { data, mutate } = useSWR<MyCorpus>(MY_CORPUS, (address: string) => requestJson(address), {
    fallbackData: initial,
    // SWR asks a function that has answered 0 no more, so each render hands it a new one.
    refreshInterval: (latest) => (latest?.entries.some(isWorking) ? POLL_MS : 0),
    dedupingInterval: 0,
  });
  const action = useAction(async (path: string, options: Parameters<typeof request>[1]) => {
    await request(MY_CORPUS + path, options);
    await mutate();
    // Going back must not show a page from before the change.
    router.refresh();
  });
  return {
    corpus: data,
    ...action,
    add: (analyses: string[]) => action.run('/entries', { method: 'POST', json: { analyses } }),
    remove: (id: string) => action.run(`/entries/${id}`, { method: 'DELETE' }),
  };
}
