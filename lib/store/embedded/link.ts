import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';

export type ThreadRequest =
  { kind: 'connect' } | { kind: 'close' } | { kind: 'messages'; link: number; messages: Uint8Array[] };

const TERMINATE = 'X'.charCodeAt(0);
let links = 0;

/**
 * What `pg` takes for a socket, leading to the database's thread. PGlite asks for no password, so a real
 * socket would let other programs in.
 */
export class ThreadLink extends Duplex {
  private readonly id = ++links;
  private thread?: Worker;

  constructor(private readonly openThread: () => Promise<Worker>) {
    super({ allowHalfOpen: false });
  }

  connect(): void {
    this.openThread().then(
      (thread) => {
        if (this.destroyed) return;
        this.thread = thread.on('message', this.receive).on('exit', this.hangUp);
        this.send({ kind: 'connect' });
        this.emit('connect');
      },
      (error) => this.destroy(error),
    );
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  /** `pg` writes whole protocol messages, and corks those of one query. */
  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    // The session must outlive this client, so its goodbye is not passed on.
    const messages = chunks.map(({ chunk }) => new Uint8Array(chunk)).filter(([type]) => type !== TERMINATE);
    this.send({ kind: 'messages', link: this.id, messages });
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.thread?.off('message', this.receive).off('exit', this.hangUp);
    done(error);
  }

  private send(request: ThreadRequest): void {
    this.thread?.postMessage(request);
  }

  private readonly receive = (reply: { link: number; bytes: Uint8Array }) => {
    if (reply.link === this.id && reply.bytes.length > 0) this.push(reply.bytes);
  };

  private readonly hangUp = () => this.destroy();
}
