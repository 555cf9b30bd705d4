'use client';

import { Card } from '@/components/ui/card';
import { countOf } from '@/components/ui/format';
import { Segmented } from '@/components/ui/segmented';
import { Select } from '@/components/ui/select';
import { withRole, type EditorProps } from './edits';

/** What only the user knows about how the model will be used. Each question shows what the run will do. */
export function Questions(props: EditorProps) {
  return (
    <div className="space-y-6 empty:hidden">
      <SubjectQuestion {...props} />
      <TimeQuestion {...props} />
    </div>
  );
}

function SubjectQuestion({ preview, options, onChange }: EditorProps) {
  const { subject, twins } = preview.holdout;
  const found = subject
    ? `“${subject.column}” ${subject.basis === 'chosen' ? 'names' : 'seems to name'} ${countOf(subject.subjects, 'subject')} that recur.`
    : twins && `${countOf(twins.rows, 'row')} nearly repeat another, as if one subject were recorded again.`;
  if (!found) return null;
  // From the options, so that a click shows before the preview has followed it.
  const apart = options.group !== undefined || !options.sameSubjects;
  const effect = apart
    ? 'Each subject is kept in one fold, so the scores hold for subjects that the model has not met.'
    : 'A subject’s rows may be on both sides of a test, so the scores will not hold for new subjects.';
  return (
    <Card
      title="Will you predict for new subjects or the same ones?"
      description={`${found} ${effect}`}
      actions={
        <Segmented
          label="Subjects to predict for"
          hideLabel
          value={apart ? 'new' : 'same'}
          onChange={(answer) =>
            onChange({ ...options, group: undefined, sameSubjects: answer === 'same' || undefined })
          }
          options={[
            { value: 'new', label: 'New subjects' },
            { value: 'same', label: 'The same ones' },
          ]}
        />
      }
    />
  );
}

function timeText({ preview, options }: EditorProps, column: string, forward: boolean): string {
  const name = `“${column}”`;
  const drifts = preview.holdout.time?.basis === 'measured' && !options.time;
  const found = drifts ? `By ${name}, later rows are harder to predict than shuffled ones. ` : '';
  if (forward)
    return `${found}Rows are tested only after earlier ones${drifts ? '' : `, by ${name}`}, just as new rows will arrive.`;
  if (drifts) return `${found}The rows are shuffled, so the scores will not hold for the future.`;
  return preview.error || options.asIs
    ? `${name} could put the rows in order.`
    : `A quick test found later rows, by ${name}, about as easy to predict as any, so the rows are shuffled.`;
}

function TimeQuestion(props: EditorProps) {
  const { preview, options, onChange } = props;
  const { time, foldColumn } = preview.holdout;
  const columns = [...new Set([options.time ?? [], ...preview.timeColumns].flat())];
  if (columns.length === 0 || foldColumn) return null;
  const drifts = time?.basis === 'measured';
  const forward = options.time !== undefined || (drifts && !options.shuffle);
  const orderBy = (column: string) => onChange({ ...withRole(options, column, 'time'), shuffle: undefined });

  function answer(future: 'yes' | 'no') {
    if (future === 'no') onChange({ ...options, time: undefined, shuffle: true });
    else if (drifts) onChange({ ...options, shuffle: undefined });
    else orderBy(columns[0]);
  }

  return (
    <Card
      title="Will you predict the future?"
      description={timeText(props, columns[0], forward)}
      actions={
        <>
          <Segmented
            label="Predict the future"
            hideLabel
            value={forward ? 'yes' : preview.error && !options.shuffle ? null : 'no'}
            onChange={answer}
            options={[
              { value: 'yes', label: 'Yes, later rows' },
              { value: 'no', label: 'No, any rows' },
            ]}
          />
          {forward && columns.length > 1 && (
            <Select
              label="Order the rows by"
              hideLabel
              value={columns[0]}
              onChange={orderBy}
              options={columns.toSorted().map((name) => ({ value: name, label: name }))}
            />
          )}
        </>
      }
    />
  );
}
