import { execFileSync } from 'node:child_process';

/** A new self-signed certificate for localhost. One text holds it and its key. */
export function selfSigned(): { key: string; cert: string } {
  const command =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -';
  const pem = execFileSync('openssl', command.split(' '), { encoding: 'utf8', stdio: 'pipe' });
  return { key: pem, cert: pem };
}
