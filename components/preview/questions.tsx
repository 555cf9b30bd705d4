'use client';

import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { countOf } from '@/components/ui/format';
import { Segmented } from '@/components/ui/segmented';
import { Select } from '@/components/ui/select';
import { withRole, type EditorProps } from './edits';

/** What only the user knows about how the model will be used. The answers decide how rows are held out. */
export function Questions({ preview, options, onChange }: EditorProps) {
  const { subject } = preview;
  const timeColumns = [...new Set([...preview.timeColumns, options.time ?? []].flat())];
  if (!subject && timeColumns.length === 0) return null;
  const subjectRole = preview.columns.find(({ name }) => name === subject?.column)?.role;
  const sameSubjects = options.sameSubjects ?? subjectRole !== 'group';

  function answerSubjects(column: string, answer: 'new' | 'same') {
    if (answer === 'new') onChange({ ...withRole(options, column, 'group'), sameSubjects: false });
    else
      onChange({
        ...options,
        group: options.group === column ? undefined : options.group,
        sameSubjects: true,
      });
  }

  return (
    <div className="space-y-6">
      {subject && (
        <Question
          title="Will you predict for new subjects or the same ones?"
          text={`“${subject.column}” seems to name ${countOf(subject.subjects, 'subject')}, with several rows each. ${
            sameSubjects
              ? 'A subject’s rows may be on both sides of a test, so the scores will not hold for new subjects.'
              : 'Each subject is kept in one fold, so the scores hold for subjects that the model has not met.'
          }`}
        >
          <Segmented
            label="Subjects to predict for"
            hideLabel
            value={sameSubjects ? 'same' : 'new'}
            onChange={(answer) => answerSubjects(subject.column, answer)}
            options={[
              { value: 'new', label: 'New subjects' },
              { value: 'same', label: 'The same ones' },
            ]}
          />
        </Question>
      )}
      {timeColumns.length > 0 && (
        <Question
          title="Will you predict the future?"
          text={
            options.time
              ? `Rows are tested only after earlier ones, by “${options.time}”, just as new rows will arrive.`
              : `“${timeColumns[0]}” could put the rows in order. If you will predict later rows, say yes: shuffled rows would flatter the scores.`
          }
        >
          <Segmented
            label="Predict the future"
            hideLabel
            value={options.time ? 'yes' : 'no'}
            onChange={(answer) =>
              onChange(
                answer === 'yes'
                  ? withRole(options, timeColumns[0], 'time')
                  : { ...options, time: undefined },
              )
            }
            options={[
              { value: 'yes', label: 'Yes, later rows' },
              { value: 'no', label: 'No, any rows' },
            ]}
          />
          {options.time && timeColumns.length > 1 && (
            <Select
              label="Order the rows by"
              hideLabel
              value={options.time}
              onChange={(name) => onChange(withRole(options, name, 'time'))}
              options={timeColumns.map((name) => ({ value: name, label: name }))}
            />
          )}
        </Question>
      )}
    </div>
  );
}

function Question({ title, text, children }: { title: string; text: string; children: ReactNode }) {
  return <Card title={title} description={text} actions={children} />;
}
