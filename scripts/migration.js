// Usage: node scripts/migration.js NAME    writes the migration that brings the database up to the schema
//        node scripts/migration.js --check fails unless the migrations already do
// It uses Prisma's WebAssembly schema engine on an in-memory database, so it needs no download and no server.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PGlite } from '@electric-sql/pglite';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { PrismaPGlite } from 'pglite-prisma-adapter';

const prisma = join(import.meta.dirname, '../prisma');
const migrations = join(prisma, 'migrations');
const existing = readdirSync(migrations)
  .filter((name) => /^\d+_/.test(name))
  .sort();

async function loadEngine(schema, database) {
  const wasm = readFileSync(
    new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm')),
  );
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database));
  return bindings.SchemaEngine.new({ datamodels: [['schema.prisma', schema]] }, () => {}, adapter);
}

/** The SQL that is still to be written, or null. */
async function missingSql() {
  const database = await PGlite.create();
  for (const name of existing)
    await database.exec(readFileSync(join(migrations, name, 'migration.sql'), 'utf8'));
  const schema = readFileSync(join(prisma, 'schema.prisma'), 'utf8');
  const files = [{ path: 'schema.prisma', content: schema }];
  const engine = await loadEngine(schema, database);
  const { exitCode, stdout } = await engine.diff({
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
  });
  await database.close();
  return exitCode === 0 ? null : stdout;
}

const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' } },
  allowPositionals: true,
});
if (!values.check && !/^[a-z0-9_]+$/.test(positionals[0] ?? '')) {
  console.error('Name the migration in lower case, as in: npm run migration -- add_notes');
  process.exit(1);
}

const sql = await missingSql();
if (sql === null) {
  console.log('The schema and the migrations agree.');
} else if (values.check) {
  console.error(`The schema needs a migration. Run "npm run migration -- NAME" to write this one:\n\n${sql}`);
  process.exit(1);
} else {
  const folder = join(migrations, `${String(existing.length + 1).padStart(4, '0')}_${positionals[0]}`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'migration.sql'), sql);
  console.log(`Wrote ${join(folder, 'migration.sql')}`);
}
