import { readFile } from 'node:fs/promises';
import { connect, credsAuthenticator, type NatsConnection } from '@nats-io/transport-node';
import { HubRefusal } from '../../../protocol/device-api.ts';
import { SECOND } from '../../../time/units.ts';
import type { NatsSettings } from './settings.ts';

/** The client takes no credentials from a URL. A name with no password is a token, as for the `nats` command. */
function credentialsIn(urls: URL[]) {
  const url = urls.find(({ username }) => username);
  if (!url) return {};
  const [user, pass] = [decodeURIComponent(url.username), decodeURIComponent(url.password)];
  return pass ? { user, pass } : { token: user };
}

/** The client's own reader wants Unix line ends, the last one included. */
async function readCredentials(file: string) {
  const text = await readFile(file, 'utf8');
  return credsAuthenticator(Buffer.from(`${text.replace(/[ \t\r]+$/gm, '')}\n`));
}

/** Fails at once if no server lets it in, and from then on reconnects for ever. */
export async function connectToNats(settings: NatsSettings): Promise<NatsConnection> {
  const { nats = [], natsCredentials, natsCa: caFile, natsCert: certFile, natsKey: keyFile } = settings;
  const urls = nats.map((url) => new URL(url));
  const servers = urls.map(({ host }) => host);
  const needsTls = caFile || certFile || keyFile || urls.some(({ protocol }) => protocol === 'tls:');
  try {
    return await connect({
      servers,
      name: 'parley hub',
      ...credentialsIn(urls),
      ...(natsCredentials && { authenticator: await readCredentials(natsCredentials) }),
      ...(needsTls && { tls: { caFile, certFile, keyFile } }),
      timeout: 5 * SECOND,
      maxReconnectAttempts: -1,
      reconnectTimeWait: SECOND / 2,
      ignoreAuthErrorAbort: true,
      // A server that has lost power closes no socket.
      pingInterval: 5 * SECOND,
      noAsyncTraces: true,
    });
  } catch (error) {
    throw new HubRefusal(
      'nats-unreachable',
      `NATS at ${servers.join(', ')} cannot be used: ${(error as Error).message}`,
    );
  }
}
