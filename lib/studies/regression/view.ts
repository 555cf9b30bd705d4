import { CORRECTIONS } from '@/lib/core/corrections';

/** Every switch of the study. The first choice of each is the paper's. */
export const STUDY_CHOICES = {
  algorithms: ['uddin', 'smith', 'all'],
  settings: ['default', 'tuned'],
  outcome: ['accuracy', 'balanced-accuracy', 'relative-performance'],
  predictors: ['plain', 'weighted', 'smith'],
  imbalanced: ['keep', 'drop'],
  ruled: ['keep', 'drop'],
  influential: ['keep', 'drop'],
  skewed: ['keep', 'log'],
  family: ['all', 'one'],
  errors: ['ordinary', 'clustered'],
  correction: CORRECTIONS,
} as const;

export type StudyView = { [Key in keyof typeof STUDY_CHOICES]: (typeof STUDY_CHOICES)[Key][number] } & {
  /** `all`, `none` or one imported algorithm's id. */
  imported: string;
};

export const OUTCOME_NAMES: Record<StudyView['outcome'], string> = {
  accuracy: 'accuracy',
  'balanced-accuracy': 'balanced accuracy',
  'relative-performance': 'relative performance',
};

export const SIGNIFICANCE = 0.05;

export const isSignificant = ({ adjustedP }: { adjustedP: number }) => adjustedP < SIGNIFICANCE;
