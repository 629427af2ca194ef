import type { Finding } from '../../src/cli/doctor/finding.ts';
import { parley } from './processes.ts';

/** The built command's findings by name, trusting the authority in `rootFile` if one is given. */
export async function doctor(url: string, rootFile?: string) {
  const { exitCode, stdout } = await parley(['doctor', url, '--json'], { NODE_EXTRA_CA_CERTS: rootFile });
  const { checks } = JSON.parse(stdout) as { checks: (Finding & { name: string })[] };
  return {
    exitCode,
    failed: checks.filter(({ status }) => status === 'failed').map(({ name }) => name),
    /** One line for each check. */
    said: checks.map(({ name, status, message, fix = '' }) => `${name} ${status}: ${message} ${fix}`).join('\n'),
  };
}
