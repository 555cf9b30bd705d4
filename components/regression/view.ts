import { readView } from '@/components/ui/address';
import { STUDY_CHOICES, type StudyView } from '@/lib/studies/regression/view';

export const SCALE_CHOICES = { scale: ['standardised', 'raw'] } as const;

export type RegressionView = StudyView & {
  scale: (typeof SCALE_CHOICES.scale)[number];
  /** The coefficient whose datasets are shown. Empty for the clearest one. */
  feature: string;
  algorithm: string;
};

export const DEFAULT_VIEW: RegressionView = {
  ...readView({ ...STUDY_CHOICES, ...SCALE_CHOICES }),
  imported: 'all',
  feature: '',
  algorithm: '',
};

/** The switches that decide the fit. */
export const FITTED = [...Object.keys(STUDY_CHOICES), 'imported'] as (keyof StudyView)[];
