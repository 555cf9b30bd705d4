import { learnerById } from '@/lib/learners/registry';
import { importedInfo, isImported } from '@/lib/recommend/imported';

export const nameOf = (id: string) => (isImported(id) ? importedInfo(id) : learnerById(id)).name;
