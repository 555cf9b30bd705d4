import type { Study } from '@/lib/studies/regression/study';

export function formatP(p: number): string {
  return p < 0.001 ? '<0.001' : p.toFixed(3);
}

/** "p = 0.024" or "p < 0.001", kept on one line. */
export function statementOfP(p: number, name = 'p'): string {
  return (p < 0.001 ? `${name} < 0.001` : `${name} = ${p.toFixed(3)}`).replaceAll(' ', '\u00a0');
}

export function nameOfP({ view }: Study): string {
  return { none: 'p', holm: 'p (Holm)', fdr: 'p (FDR)' }[view.correction];
}

/** A feature's name, with the scale that it was fitted on. */
export function termName(
  { measures, transforms }: Study,
  { id, name }: { id: string; name: string },
): string {
  return (
    name + { none: '', log: ', log₁₀', 'signed-log': ', signed log₁₀' }[transforms[measures.indexOf(id)]]
  );
}
