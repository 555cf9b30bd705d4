import next from 'eslint-config-next/core-web-vitals';
import typescript from 'typescript-eslint';

/** A folder imports only those before it. */
const LAYERS = [
  'lib/core',
  'lib/kernels',
  'lib/table',
  'lib/read',
  'lib/features',
  'lib/roles',
  'lib/measures',
  'lib/learners',
  'lib/evaluation',
  'lib/holdout',
  'lib/model',
  'lib/recommend',
  'lib/studies',
  'lib/analysis',
  'lib/corpus',
  'lib/library',
  'lib/store',
  'lib/jobs',
  'lib/server',
  'lib/cli',
  'components',
  'app',
];
const LAST_ENGINE_LAYER = LAYERS.indexOf('lib/library');
const FRAMEWORKS = '^(react|react-dom|next|pg|pg-boss|@prisma/.*|@/lib/generated/prisma)(/|$)';

const importDirection = LAYERS.slice(0, -1).map((layer, index) => {
  const later = LAYERS.slice(index + 1);
  const laterNames = later.map((folder) => folder.replace('lib/', ''));
  const patterns = [
    {
      regex: `^(@/(${later.join('|')})|(\\.\\./)+(lib/)?(${laterNames.join('|')}))(/|$)`,
      message: `${layer} may import only the folders before it in eslint.config.js.`,
    },
  ];
  if (index <= LAST_ENGINE_LAYER) {
    patterns.push({ regex: FRAMEWORKS, message: 'The engine knows nothing of the web app or the database.' });
  }
  return {
    files: [`${layer}/**`],
    ignores: ['**/*.test.*'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
});

const config = [
  {
    ignores: [
      '.next',
      '.cache',
      'dist',
      'types',
      'lib/generated',
      'next-env.d.ts',
      'test-results',
      'playwright-report',
    ],
  },
  ...next.map((entry) => (entry.ignores ? entry : { ...entry, files: ['{app,components}/**/*.{ts,tsx}'] })),
  ...typescript.configs.strict,
  { rules: { eqeqeq: ['error', 'smart'], 'prefer-const': 'error' } },
  ...importDirection,
];

export default config;
