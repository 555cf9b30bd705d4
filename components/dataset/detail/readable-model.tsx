'use client';

import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { countOf, formatNumber } from '@/components/ui/format';
import { useShowMore } from '@/components/ui/show-more';
import type { Outcome, ReadableModel, TreeBranch } from '@/lib/learners/types';
import type { DescribedReport } from '../candidates';
import { classesInOrder } from '../classes';
import { Coefficients } from './coefficients';

const OPEN_LEVELS = 2;
const FEW_BRANCHES = 4;
const AT_A_TIME = 20;

interface ReadableModelViewProps {
  model: ReadableModel;
  trainingRows: number;
  report: DescribedReport;
}

export function ReadableModelView({ model, trainingRows, report }: ReadableModelViewProps) {
  const origin = `The model that Predict uses, trained on ${countOf(trainingRows, 'row')}.`;
  const caveat =
    report.evaluation.metric === 'balanced-accuracy'
      ? ' The class shown is the commonest there; for balanced accuracy, Predict may choose a rarer one.'
      : '';
  if (model.kind === 'coefficients')
    return (
      <Coefficients model={{ ...model, classes: classesInOrder(report, model.classes) }} origin={origin} />
    );
  if (model.kind === 'tree') {
    return (
      <Card title="The tree" description={`${origin} Follow the tests that hold, down to a class.${caveat}`}>
        <Branches branches={model.root.branches.length > 0 ? model.root.branches : [model.root]} depth={1} />
      </Card>
    );
  }
  return (
    <Card title="The rules" description={`${origin} The first rule that fits a row decides.${caveat}`}>
      <Rules rules={model.rules} />
    </Card>
  );
}

function OutcomeLabel({ label, rows, errors }: Outcome) {
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2">
      <span className="bg-accent-soft text-accent rounded-md px-1.5 py-0.5 text-xs font-medium wrap-anywhere">
        {label}
      </span>
      <span className="text-muted text-xs whitespace-nowrap tabular-nums">
        {formatNumber(rows)} {rows === 1 ? 'row' : 'rows'}, {formatNumber(errors)} wrong
      </span>
    </span>
  );
}

function Branches({ branches, depth }: { branches: TreeBranch[]; depth: number }) {
  const more = useShowMore(branches.length, AT_A_TIME);
  return (
    <div className={depth > 1 ? '-mt-2 ml-2 border-l pl-2 sm:pl-4' : 'overflow-x-auto p-1'}>
      <ul>
        {branches.slice(0, more.count).map((branch, index) => (
          <li key={index} className="min-w-48">
            {branch.branches.length > 0 ? (
              <Disclosure
                summary={branch.condition}
                hint={countOf(Math.round(branch.rows), 'row')}
                defaultOpen={depth <= OPEN_LEVELS && branches.length <= FEW_BRANCHES}
              >
                <Branches branches={branch.branches} depth={depth + 1} />
              </Disclosure>
            ) : (
              <p className="flex flex-wrap items-center gap-x-2 py-1.5 pl-5.5 text-sm wrap-anywhere">
                {branch.condition || 'Always'} <span className="text-muted">→</span>{' '}
                <OutcomeLabel {...branch} />
              </p>
            )}
          </li>
        ))}
      </ul>
      {more.button}
    </div>
  );
}

function Rules({ rules }: { rules: (Outcome & { conditions: string[] })[] }) {
  const more = useShowMore(rules.length, AT_A_TIME);
  return (
    <>
      <ol>
        {rules.slice(0, more.count).map((rule, index) => (
          <li key={index} className="flex flex-wrap items-baseline gap-x-3 gap-y-1 border-t py-2 text-sm">
            <span className="text-muted w-6 tabular-nums">{index + 1}</span>
            <span className="min-w-0 flex-1 basis-56 wrap-anywhere">
              {rule.conditions.length === 0 && 'Otherwise'}
              {rule.conditions.map((condition, place) => (
                <span key={place}>
                  <span className="text-muted">{place === 0 ? 'If' : ' and'}</span> {condition}
                </span>
              ))}
            </span>
            <span className="pl-9 sm:w-60 sm:pl-0">
              <OutcomeLabel {...rule} />
            </span>
          </li>
        ))}
      </ol>
      {more.button}
    </>
  );
}
