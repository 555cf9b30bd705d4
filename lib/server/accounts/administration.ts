import { z } from 'zod';
import { InputError } from '@/lib/core/errors';
import { passCorpusOn } from '@/lib/store/corpus-imports';
import type { Client, Database, OwnerId } from '@/lib/store/database';
import { Access } from './access';
import { type Auth, checkPassword } from './auth';

/** Returns the number of datasets. */
async function handOver(tx: Client, ownerId: OwnerId, heirId: string): Promise<number> {
  const data = { ownerId: heirId };
  const { count } = await tx.dataset.updateMany({ where: { ownerId }, data });
  await tx.model.updateMany({ where: { ownerId, analysisId: null }, data });
  await passCorpusOn(tx, ownerId, heirId);
  return count;
}

/** What `whichfit account` does. A password is asked for only once the address has passed. */
export class Administration {
  constructor(
    private readonly auth: Auth,
    private readonly database: Database,
  ) {}

  private get prisma() {
    return this.database.prisma;
  }

  /** Returns how many datasets the account inherited: the first takes those that have no owner. */
  async add(email: string, askPassword: () => Promise<string>): Promise<number> {
    if (!z.email().safeParse(email).success)
      throw new InputError('bad-email', `"${email}" is not an email address such as name@example.org.`);
    if (await this.prisma.user.findUnique({ where: { email: email.toLowerCase() } }))
      throw new InputError('account-exists', `${email} already has an account.`);
    const password = checkPassword(await askPassword());
    const { user } = await this.auth.api.signUpEmail({ body: { name: email, email, password } });
    if ((await this.prisma.user.count()) > 1) return 0;
    return this.prisma.$transaction((tx) => handOver(tx, null, user.id));
  }

  async list(): Promise<{ email: string; datasets: number }[]> {
    const users = await this.prisma.user.findMany({ orderBy: { createdAt: 'asc' } });
    return Promise.all(
      users.map(async ({ id, email }) => ({ email, datasets: await this.countDatasets(id) })),
    );
  }

  /** Whoever knew the old password loses its sessions, and any tokens that they made with it. */
  async setPassword(email: string, askPassword: () => Promise<string>): Promise<void> {
    const { id } = await this.find(email);
    const { password, internalAdapter } = await this.auth.$context;
    await internalAdapter.updatePassword(id, await password.hash(checkPassword(await askPassword())));
    await internalAdapter.deleteUserSessions(id);
    await this.prisma.apikey.deleteMany({ where: { referenceId: id } });
  }

  async createToken(email: string): Promise<string> {
    const viewer = { ownerId: (await this.find(email)).id, email };
    return (await new Access(this.auth, this.database).createToken(viewer, 'Command line')).token;
  }

  /** Datasets are never deleted along with an account: they pass to `heir`. */
  async remove(email: string, heir?: string): Promise<void> {
    const { id } = await this.find(email);
    const heirId = heir === undefined ? id : (await this.find(heir)).id;
    if (
      heirId === id &&
      (await this.countDatasets(id)) + (await this.prisma.model.count({ where: { ownerId: id } })) > 0
    )
      throw new InputError(
        'account-has-datasets',
        `${email} has datasets or models. Name another account for them with --heir.`,
      );
    await this.prisma.$transaction(async (tx) => {
      await (heirId === id ? passCorpusOn(tx, id, undefined) : handOver(tx, id, heirId));
      await tx.user.delete({ where: { id } });
    });
  }

  private countDatasets(ownerId: string): Promise<number> {
    return this.prisma.dataset.count({ where: { ownerId } });
  }

  private async find(email: string) {
    const user = await this.prisma.user.findUnique({ where: { email: email.toLowerCase() } });
    if (!user)
      throw new InputError('no-account', `${email} has no account. "whichfit account list" shows who has.`);
    return user;
  }
}
