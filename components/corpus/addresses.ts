export const MY_CORPUS = '/api/corpus/mine';
