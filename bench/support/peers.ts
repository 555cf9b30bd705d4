import { InputError } from '@/lib/core/errors';
import { learnerById } from '@/lib/learners/registry';

const PEER_NAMES = {
  Weka: ['ibk', 'c45', 'part', 'naive-bayes', 'oner'],
  numpy: ['kernel-density'],
  LightGBM: ['gradient-boosting'],
};

/** The reference results lack the learners on the smooth encoding. bench/members compares those with their peers. */
export function hasReference(algorithm: string): boolean {
  const learner = learnerById(algorithm);
  return learner.input === 'raw' || learner.encoding !== 'smooth';
}

export function peerOf(algorithm: string): string {
  return Object.entries(PEER_NAMES).find(([, ids]) => ids.includes(algorithm))?.[0] ?? 'scikit-learn';
}

export function peersPython(): string {
  const python = process.env.WHICHFIT_PEERS_PYTHON;
  if (python) return python;
  throw new InputError(
    'no-peers',
    'Set WHICHFIT_PEERS_PYTHON to a Python that has scikit-learn, LightGBM and pandas. See docs/performance.md.',
  );
}

/** One thread, and OpenBLAS free to choose the best code for this processor. */
export const PEERS_ENVIRONMENT: NodeJS.ProcessEnv = {
  ...process.env,
  OMP_NUM_THREADS: '1',
  OPENBLAS_NUM_THREADS: '1',
  OPENBLAS_CORETYPE: undefined,
  OPENBLAS_L2_SIZE: undefined,
  PYTHONDONTWRITEBYTECODE: '1',
};
