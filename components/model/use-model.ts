'use client';

import { useAction, requestJson, useResource } from '@/components/ui/requests';
import { ruleOf, thresholdFor, type Wish } from '@/lib/model/rule';
import type { ModelView } from '@/lib/server/views';

/** Cut-offs are saved one after another, so that the last one chosen is the one that stays. */
let saving: Promise<unknown> = Promise.resolve();
let latest = 0;

/** Whatever uses a stored cut-off waits for this. */
export const cutOffSaved = () => saving;

/** The model at an address, and a way to change its cut-off that shows at once. */
export function useModel(url: string) {
  const { data: model, mutate } = useResource<ModelView>(url);
  const choice = useAction(async (wish: Wish) => {
    if (!model) return;
    const threshold = thresholdFor(model.curve, wish);
    const chosen = { ...model, threshold };
    void mutate({ ...chosen, rule: ruleOf(chosen) }, { revalidate: false });
    const turn = ++latest;
    const saved = saving.then(
      () =>
        turn === latest &&
        requestJson(`/api/models/${model.id}`, {
          method: 'PATCH',
          json: { threshold: threshold ?? undefined },
        }),
    );
    // After a failure, show the cut-off that is really stored.
    saving = saved.catch(() => mutate());
    await saved;
  });
  return { model, choice };
}

export type Choice = ReturnType<typeof useModel>['choice'];
