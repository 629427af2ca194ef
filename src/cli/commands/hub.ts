import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Logger } from 'pino';
import { version } from '../../../package.json';
import { startHub, type Hub } from '../../hub/hub.ts';
import { createLog, logStrayErrors } from '../../hub/log.ts';
import { indexInProcess } from '../../hub/search/index-process.ts';
import { SECOND } from '../../time/units.ts';
import { CommandFailure } from '../failure.ts';
import { readSettings } from '../hub-config/read.ts';
import type { Settings } from '../hub-config/schema.ts';
import { joinLinkOf, keepJoinLink, showJoinLink } from '../hub-data/join-link.ts';
import { takeStorage } from '../hub-data/open.ts';
import { print, type Report } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';

type HubFlags = { playground?: boolean; json?: boolean };

// The build puts the app beside the command.
const APP_FOLDER = fileURLToPath(new URL('../app', import.meta.url));
const GRACE = 5 * SECOND;
/** Docker kills after ten. */
const STOP_WITHIN = 9 * SECOND;

async function greeting(running: Hub, settings: Settings, { playground }: HubFlags): Promise<Omit<Report, 'json'>> {
  const { url, port } = running;
  const here = `Parley is at ${url}`;
  if (settings.url) {
    // Anything but a terminal may be a log, and the link is a secret.
    if (!process.stdout.isTTY) return { lines: [here, 'For the first people\'s QR code, run "parley hub join-link".'] };
    const { picture, lines } = await showJoinLink(joinLinkOf(running, settings));
    return { picture, lines: [here, ...lines] };
  }
  if (!playground) return { lines: [here, `Phones need an HTTPS address: see ${url}/https.txt`] };
  return {
    lines: [
      'Parley is running. A browser keeps these two addresses apart, so you can be two people:',
      `  ${url}`,
      `  http://localhost:${port}`,
      'Tap Invite in one and copy the link. In the other, tap Scan and paste it.',
    ],
  };
}

function whyNotListening(error: NodeJS.ErrnoException & { port?: number }): Error {
  if (error.code === 'EADDRINUSE') {
    return new CommandFailure('port-in-use', `Port ${error.port} is in use. Choose another with --port or PORT.`);
  }
  if (error.syscall !== 'listen') return error;
  return new CommandFailure('cannot-listen', `The hub cannot listen there (${error.code}). Check --host and --port.`);
}

async function stop(running: Hub, log: Logger, signal: string): Promise<void> {
  log.info({ signal }, 'stopping');
  // Whatever was acknowledged is on disk already, so leaving loses nothing.
  setTimeout(() => {
    log.error('stopping took too long');
    process.exit(1);
  }, STOP_WITHIN).unref();
  await running.close(GRACE);
  log.info('stopped');
}

export async function hub(flags: HubFlags): Promise<undefined> {
  const settings = await readSettings(flags);
  const log = createLog(settings.logLevel);
  const storage = await takeStorage(settings, log);
  const hasApp = existsSync(APP_FOLDER);
  if (!hasApp) log.warn('the app is not built, so only the API is served; run "npm run build"');
  const running = await startHub({
    ...settings,
    storage,
    appFolder: hasApp ? APP_FOLDER : undefined,
    allowedHosts: settings.allowHost,
    openIndex: indexInProcess(new URL('./search-index.js', import.meta.url), join(settings.data, 'search')),
    now: Date.now,
    log,
  }).catch(async (error: NodeJS.ErrnoException) => {
    await storage.close();
    throw whyNotListening(error);
  });
  logStrayErrors(log);
  const signalled = stopSignal();
  // On a full disk the hub can still hand out what it holds.
  await keepJoinLink(storage.records, joinLinkOf(running, settings)).catch((error: unknown) =>
    log.error({ err: error }, 'keeping the join link failed'),
  );
  log.info({ version, port: running.port }, 'started');
  const json = { url: running.url, port: running.port, joinCode: running.joinCode, metricsPort: running.metricsPort };
  print({ json, ...(await greeting(running, settings, flags)) }, flags.json ?? false);
  await stop(running, log, await signalled);
  return undefined;
}
