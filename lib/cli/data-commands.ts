import type { Command } from 'commander';
import type { Administration } from '@/lib/server/accounts/administration';
import type { SettingOptions } from '@/lib/server/settings';
import { askPassword } from './password';

// Imported on demand, so that the file commands never load the server.
const maintenance = () => import('@/lib/server/maintenance');

function dataCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--data-dir <folder>', "the embedded database's folder, unless DATABASE_URL names a server");
}

function accountAction<Options>(
  act: (accounts: Administration, email: string, options: Options) => Promise<string>,
) {
  return async function (this: Command) {
    const options = this.opts<Options & SettingOptions>();
    console.log(
      await (await maintenance()).administer(options, (accounts) => act(accounts, this.args[0], options)),
    );
  };
}

function addAccountCommands(account: Command): void {
  dataCommand(
    account,
    'add <email>',
    'Make an account. The first inherits the datasets that have no owner.',
  ).action(
    accountAction(async (accounts, email) => {
      const inherited = await accounts.add(email, askPassword);
      return `Made an account for ${email}.${inherited > 0 ? ` Datasets inherited: ${inherited}.` : ''}`;
    }),
  );
  dataCommand(account, 'list', 'List the accounts.').action(
    accountAction(async (accounts) => {
      const lines = (await accounts.list()).map(({ email, datasets }) => `${email}  (datasets: ${datasets})`);
      return lines.join('\n') || 'There are no accounts.';
    }),
  );
  dataCommand(
    account,
    'password <email>',
    "Set a new password, ending the account's sessions and tokens.",
  ).action(
    accountAction(async (accounts, email) => {
      await accounts.setPassword(email, askPassword);
      return `Changed the password of ${email}, and ended its sessions and tokens.`;
    }),
  );
  dataCommand(account, 'token <email>', 'Print a new API token.').action(
    accountAction((accounts, email) => accounts.createToken(email)),
  );
  dataCommand(account, 'remove <email>', 'Remove an account, with its sessions and tokens.')
    .option('--heir <email>', 'the account that gets its datasets')
    .action(
      accountAction<{ heir?: string }>(async (accounts, email, { heir }) => {
        await accounts.remove(email, heir);
        return `Removed the account of ${email}.`;
      }),
    );
}

export function addDataCommands(program: Command): void {
  addAccountCommands(program.command('account').description('Manage who may sign in to a shared server.'));
  dataCommand(program, 'backup <file>', 'Write every dataset, analysis and account to a new file.').action(
    async (file, options) => {
      const { datasets, accounts } = await (await maintenance()).backUp(file, options);
      console.log(`Wrote ${file} (datasets: ${datasets}, accounts: ${accounts}).`);
    },
  );
  dataCommand(program, 'restore <file>', 'Read a backup into an empty data folder or database.').action(
    async (file, options) => {
      const { datasets, accounts } = await (await maintenance()).restore(file, options);
      console.log(`Restored ${file} (datasets: ${datasets}, accounts: ${accounts}).`);
    },
  );
}
