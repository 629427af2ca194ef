// Starts a hub with the app, a made-up trust anchor and three made-up shops, all on this computer.
// Every key is made here on the first run, so no other hub and nobody's phone trusts this anchor.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const PARLEY = resolve(HERE, '../..', process.env.PARLEY_DIST ?? 'dist', 'cli/parley.js');

/** What the anchor says of each shop. */
const SHOPS = {
  divany: ['--legal-name', 'ООО «Выдуманные диваны»', '--inn', '9999000013', '--ogrn', '1999999000010'],
  'oak-and-linen': ['--legal-name', 'Made-Up Oak and Linen Ltd'],
  sklad: undefined,
};

const { values: options } = parseArgs({
  options: {
    port: { type: 'string', default: '8788' },
    'direct-port': { type: 'string', default: '8789' },
    data: { type: 'string', default: 'data/example-shops' },
  },
});
const hubUrl = `http://127.0.0.1:${options.port}`;
const inData = (...path) => join(options.data, ...path);
const stopping = new AbortController();

async function run(...args) {
  const { stdout } = await promisify(execFile)(process.execPath, [PARLEY, ...args, '--json']);
  return JSON.parse(stdout);
}

/** Resolves once it has said that it is ready. */
function keepRunning(...args) {
  const child = spawn(process.execPath, [PARLEY, ...args, '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    signal: stopping.signal,
  });
  return new Promise((ready, fail) => {
    child.stdout.once('data', (text) => {
      const said = JSON.parse(text);
      return said.error ? fail(new Error(`"parley ${args[0]}" did not start.`)) : ready(said);
    });
    child.once('error', fail).once('exit', () => fail(new Error(`"parley ${args[0]}" has stopped.`)));
  });
}

/** The shops run from a copy, which is yours to edit. */
async function prepareShop(name) {
  const config = inData(name, 'shop.yaml');
  if (!existsSync(config)) {
    cpSync(join(HERE, name), inData(name), { recursive: true });
    const ports = { 8788: options.port, 8789: options['direct-port'] };
    writeFileSync(
      config,
      readFileSync(config, 'utf8').replace(/\b878[89]\b/g, (port) => ports[port]),
    );
  }
  const { handle, key, profile } = await run('shop', config, '--identity');
  if (!handle.endsWith(`:${options.port}`)) throw new Error(`${options.data} was made for another port. Delete it.`);
  // Nobody sits at these shops to sign each deal.
  await run('deal', 'allowance', 'grant', '--per-deal', '100000', '--per-day', '1000000', '--profile', profile);
  return { name, config, handle, key };
}

function prepareAnchor() {
  const issuer = ['--issuer', inData('anchor')];
  if (existsSync(inData('anchor'))) return run('issuer', 'show', ...issuer);
  return run('issuer', 'create', ...issuer, '--name', 'Example Registry (made up)', '--hub', hubUrl);
}

async function openShop({ name, config, handle, key }) {
  const credential = inData(name, 'credential.json');
  if (SHOPS[name] && !existsSync(credential)) {
    const issuing = ['--issuer', inData('anchor'), '--key', key, '--out', credential, '--days', '3650'];
    await run('credential', 'issue', handle, ...issuing, ...SHOPS[name]);
  }
  return keepRunning('shop', config);
}

async function start() {
  const shops = await Promise.all(Object.keys(SHOPS).map(prepareShop));
  const { name, key } = await prepareAnchor();
  const handles = Object.fromEntries(shops.map((shop) => [shop.name, { key: shop.key }]));
  writeFileSync(inData('hub.json'), JSON.stringify({ directory: { handles, anchors: [{ name, key }] } }, null, 2));
  const direct = `127.0.0.1:${options['direct-port']}`;
  await keepRunning(
    'hub',
    '--port',
    options.port,
    '--data',
    inData('hub'),
    '--config',
    inData('hub.json'),
    '--allow-host',
    direct,
  );
  await Promise.all(shops.map(openShop));
  console.log(
    [
      'Three made-up shops are open. Only this hub trusts the made-up registry that checked two of them.',
      ...shops.map(({ handle }) => `  ${handle}`),
      `Their files are in ${options.data}. Change a price there, and the shop picks it up.`,
      `Open ${hubUrl}/deals and search for "Oslo", "sofa" or "диван".`,
    ].join('\n'),
  );
}

const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
try {
  await Promise.race([start(), stopped]);
  await stopped;
} catch (error) {
  console.error(error.stderr?.trim() || error.message);
  process.exitCode = 1;
}
stopping.abort();
