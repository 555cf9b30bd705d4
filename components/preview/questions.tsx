'use client';

import { useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { countOf } from '@/components/ui/format';
import { Segmented } from '@/components/ui/segmented';
import { Select } from '@/components/ui/select';
import { withRole, type EditorProps } from './edits';

/** What only the user knows about how the model will be used. The answers decide how rows are held out. */
export function Questions({ preview, options, onChange }: EditorProps) {
  const { subject } = preview;
  const [saidNo, setSaidNo] = useState(false);
  const future = options.time ? 'yes' : saidNo ? 'no' : null;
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

  function answerFuture(answer: 'yes' | 'no') {
    setSaidNo(answer === 'no');
    onChange(answer === 'yes' ? withRole(options, timeColumns[0], 'time') : { ...options, time: undefined });
  }

  return (
    <div className="space-y-6">
      {subject && (
        <Question
          title="Will you predict for new subjects or the same ones?"
          text={`“${subject.column}” seems to name ${countOf(subject.subjects, 'subject')} that recur. ${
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
          waiting={future === null}
          text={
            options.time
              ? `Rows are tested only after earlier ones, by “${options.time}”, just as new rows will arrive.`
              : `“${timeColumns[0]}” could put the rows in order. Unless you say yes they are shuffled, which flatters a model that will be used on later rows.`
          }
        >
          <Segmented
            label="Predict the future"
            hideLabel
            value={future}
            onChange={answerFuture}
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

interface QuestionProps {
  title: string;
  text: string;
  waiting?: boolean;
  children: ReactNode;
}

function Question({ title, text, waiting, children }: QuestionProps) {
  return (
    <Card
      title={
        <>
          {title} {waiting && <Badge tone="warn">Not answered</Badge>}
        </>
      }
      description={text}
      actions={children}
    />
  );
}
