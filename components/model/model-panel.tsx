'use client';

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { FileDrop } from '@/components/ui/file-drop';
import { countOf, formatBytes } from '@/components/ui/format';
import { Resource } from '@/components/ui/resource';
import { Skeleton } from '@/components/ui/skeleton';
import { modelText, privacyText } from '@/lib/model/words';
import type { ModelView } from '@/lib/server/views';
import { CutOff } from './cut-off';
import { PredictionsCard } from './predictions-card';
import { cutOffSaved, useModel } from './use-model';
import { usePredictions } from './use-predictions';

const NAMES_SHOWN = 200;

interface ModelPanelProps {
  /** Where the API has the model. */
  url: string;
  /** What its predictions are remembered under. */
  place: string;
  /** Stands above what is said of the model. */
  children?: ReactNode;
}

async function download({ id }: ModelView): Promise<void> {
  await cutOffSaved();
  Object.assign(document.createElement('a'), { href: `/api/models/${id}/file`, download: '' }).click();
}

function About({ model }: { model: ModelView }) {
  const { columns } = model;
  const privacy = privacyText(model);
  return (
    <>
      <p className="text-sm wrap-anywhere">{modelText(model)}</p>
      <Disclosure summary={`The ${countOf(columns.length, 'column')} that it needs`}>
        <p className="text-muted text-sm wrap-anywhere">
          {columns.slice(0, NAMES_SHOWN).join(', ')}
          {columns.length > NAMES_SHOWN && ` and ${countOf(columns.length - NAMES_SHOWN, 'other')}`}
        </p>
      </Disclosure>
      <div className="space-y-2 border-t pt-4">
        <Button onClick={() => download(model)}>
          <Download />
          Download the model
          <span className="text-muted font-normal">{formatBytes(model.bytes)}</span>
        </Button>
        <p className="text-muted text-xs">
          The file predicts by itself, with the threshold below: upload it on the home page, or give it to{' '}
          <code className="whitespace-nowrap">whichfit predict --model</code>.
        </p>
        {privacy && <Callout tone="warn">{privacy}</Callout>}
      </div>
    </>
  );
}

/** A stored model: what it is, its file, its threshold, and new rows through it. */
export function ModelPanel({ url, place, children }: ModelPanelProps) {
  const { model, choice } = useModel(url);
  const { busy, error, made, predict } = usePredictions(place);
  return (
    <div className="space-y-6">
      <Card
        title="Predict new rows"
        description="Your file comes back with a label and a probability for each class, and is checked against the table that the model learned from."
      >
        <div className="grid gap-x-10 gap-y-6 lg:grid-cols-2">
          <div className="min-w-0 space-y-4">
            {children}
            <Resource<ModelView> url={url} loading="Training it on all the labelled rows, once…">
              {(found) => <About model={found} />}
            </Resource>
          </div>
          <div className="min-w-0 space-y-3">
            {busy ? (
              <Skeleton label="Predicting…" lines={6} />
            ) : (
              model && (
                <FileDrop title="Drop the new rows here" onFile={(file) => predict(model, file)}>
                  Columns are matched by name, in any order. Other columns are kept as they are.
                </FileDrop>
              )
            )}
            {error && <Callout tone="bad">{error}</Callout>}
          </div>
          {model && (
            <div className="min-w-0 lg:col-span-2">
              <CutOff model={model} choice={choice} />
            </div>
          )}
        </div>
      </Card>
      <div aria-live="polite">{made && <PredictionsCard made={made} />}</div>
    </div>
  );
}
