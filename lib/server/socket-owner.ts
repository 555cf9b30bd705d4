// Linux lists every TCP socket with its owner, in /proc/net (see proc_net(5)).
import { readFile } from 'node:fs/promises';
import { type Socket, SocketAddress } from 'node:net';
import { endianness } from 'node:os';

/** An IPv4 address is written in hexadecimal as one word in the machine's byte order, and IPv6 as four. */
function addressOf(hex: string): string {
  const bytes = Buffer.from(hex, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  if (bytes.length === 4) return bytes.join('.');
  const address = bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
  return unmapped(new SocketAddress({ address, family: 'ipv6' }).address);
}

/** Some clients, Java's among them, reach an IPv4 address through an IPv6 socket. */
function unmapped(address: string): string {
  return address.replace(/^::ffff:(?=\d+\.)/, '');
}

function isEnd(field: string, address = '', port?: number): boolean {
  const [hex, hexPort] = field.split(':');
  return parseInt(hexPort, 16) === port && addressOf(hex) === unmapped(address);
}

export interface Peer {
  /** Null where the other end is not listed, or is closed and so no longer anybody's. */
  uid: number | null;
  /** False where the system lists no sockets, so that nothing can be known. */
  listed: boolean;
}

/** Who holds the other end of a loopback connection. */
export async function peerOf(
  { localAddress, localPort, remoteAddress, remotePort }: Socket,
  readTable = (name: string) => readFile(`/proc/net/${name}`, 'latin1'),
): Promise<Peer> {
  let listed = false;
  for (const name of ['tcp', 'tcp6']) {
    const table = await readTable(name).catch((error) => {
      // Any other failure, such as too many open files, must not pass for a system without the list.
      if (error.code === 'ENOENT' || error.code === 'EACCES') return '';
      throw error;
    });
    for (const line of table.split('\n').slice(1, -1)) {
      listed = true;
      const [, local, remote, , , , , uid, , inode] = line.trim().split(/ +/);
      // A socket that its program has closed has no inode, and is shown as root's.
      if (inode !== '0' && isEnd(local, remoteAddress, remotePort) && isEnd(remote, localAddress, localPort))
        return { uid: Number(uid), listed };
    }
  }
  return { uid: null, listed };
}
