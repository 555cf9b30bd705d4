import type { Choice } from '@/components/ui/select';
import type { AlgorithmSet } from '@/lib/recommend/performance';

export const SET_OPTIONS: Choice<AlgorithmSet>[] = [
  { value: 'all', label: 'All' },
  { value: 'smith', label: 'Smith’s six' },
  { value: 'uddin', label: 'Uddin’s five' },
];
