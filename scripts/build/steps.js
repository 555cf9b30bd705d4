import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, ENTRIES } from './bundle.js';
import { root } from './stamps.js';

// Progress goes to standard error, so that `npm pack --json` can still be parsed.
const STDIO = ['ignore', process.stderr, process.stderr];

function node(args, env = {}) {
  execFileSync(process.execPath, args, { cwd: root, stdio: STDIO, env: { ...process.env, ...env } });
}

function manifestOf(folder) {
  const path = join(root, folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

/** Versions are pinned exactly, so they can be compared as they are. */
function isInstalled() {
  const { dependencies, devDependencies } = manifestOf('.');
  return Object.entries({ ...dependencies, ...devDependencies }).every(
    ([name, version]) => manifestOf(`node_modules/${name}`).version === version,
  );
}

function install() {
  const command = existsSync(join(root, 'node_modules')) ? 'install' : 'ci';
  execSync(`npm ${command} --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error`, {
    cwd: root,
    stdio: STDIO,
  });
}

function generateClient() {
  // The client needs no schema engine, but Prisma tries to download one unless it is given a path.
  node(['node_modules/prisma/build/index.js', 'generate', '--no-hints'], {
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    CHECKPOINT_DISABLE: '1',
  });
}

/** One file, since the source's import paths mean nothing in an installed copy. */
function bundleTypes() {
  const flags = [
    '--project',
    'tsconfig.json',
    '--no-check',
    '--no-banner',
    '--silent',
    '--export-referenced-types=false',
  ];
  node([
    'node_modules/dts-bundle-generator/dist/bin/dts-bundle-generator.js',
    ...flags,
    '-o',
    'types/index.d.ts',
    ENTRIES.library,
  ]);
  // The generator drops a namespace import, which is the form that lets the bundler leave most of zod out.
  const file = join(root, 'types/index.d.ts');
  writeFileSync(file, `import type * as z from 'zod';\n${readFileSync(file, 'utf8')}`);
}

function buildPages() {
  node(['node_modules/next/dist/bin/next', 'build'], {
    NEXT_TELEMETRY_DISABLED: '1',
    NODE_ENV: 'production',
  });
  // Turbopack links the packages that it leaves unbundled here, and `npm pack` drops links.
  const links = join(root, '.next/node_modules');
  if (existsSync(links) && readdirSync(links).length > 0) {
    throw new Error(`app/ imports ${readdirSync(links).join(', ')}. Reach it through the services instead.`);
  }
}

export const STEPS = [
  { name: 'install', title: 'Installing packages', inputs: [], isDone: isInstalled, run: install },
  {
    name: 'kernels',
    title: 'Compiling the kernels',
    inputs: ['lib/kernels/assembly', 'scripts/build-kernels.js'],
    output: 'lib/generated/kernels',
    run: () => node(['scripts/build-kernels.js']),
  },
  {
    name: 'prisma',
    title: 'Generating the database client',
    inputs: ['prisma/schema.prisma', 'node_modules/prisma/package.json'],
    output: 'lib/generated/prisma',
    run: generateClient,
  },
  {
    name: 'bundle',
    title: 'Bundling the commands',
    inputs: ['bin', 'lib', 'corpus', 'package.json', 'scripts/build'],
    output: 'dist/main.js',
    run: bundle,
  },
  {
    name: 'types',
    onRequest: true,
    title: "Bundling the library's types",
    inputs: ['lib', 'scripts/build'],
    output: 'types/index.d.ts',
    run: bundleTypes,
  },
  {
    name: 'pages',
    title: 'Building the pages',
    inputs: ['app', 'components', 'lib', 'corpus', 'public', 'next.config.js', 'package-lock.json'],
    output: '.next/BUILD_ID',
    run: buildPages,
  },
];
