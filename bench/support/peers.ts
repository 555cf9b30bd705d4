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

/** The algorithms that Intel's oneDAL has too. */
export const ONEDAL_ALGORITHMS = ['random-forest', 'svm', 'logistic-regression', 'knn'];

function pythonAt(variable: string, packages: string): string {
  const python = process.env[variable];
  if (python) return python;
  throw new InputError(
    'no-peers',
    `Set ${variable} to a Python that has ${packages}. See docs/performance.md.`,
  );
}

export const peersPython = () => pythonAt('WHICHFIT_PEERS_PYTHON', 'scikit-learn, LightGBM and pandas');
/** A Python of its own, since scikit-learn-intelex needs an older scikit-learn. */
export const onedalPython = () =>
  pythonAt('WHICHFIT_ONEDAL_PYTHON', 'scikit-learn-intelex, pandas and liac-arff');

/** One thread, and OpenBLAS free to choose the best code for this processor. */
export const PEERS_ENVIRONMENT: NodeJS.ProcessEnv = {
  ...process.env,
  OMP_NUM_THREADS: '1',
  MKL_NUM_THREADS: '1',
  OPENBLAS_NUM_THREADS: '1',
  OPENBLAS_CORETYPE: undefined,
  OPENBLAS_L2_SIZE: undefined,
  PYTHONDONTWRITEBYTECODE: '1',
};
