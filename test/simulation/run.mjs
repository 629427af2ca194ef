import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { bundle } from './bundle.mjs';
import { PLANTS } from './plants.mjs';

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '300' },
    from: { type: 'string', default: '1' },
    real: { type: 'boolean', default: false },
    trace: { type: 'boolean', default: false },
    plant: { type: 'string' },
  },
});
const { real, trace, plant } = values;
const [count, from] = [Number(values.seeds), Number(values.from)];

if (!Number.isInteger(count) || count < 1 || !Number.isInteger(from) || (plant && !Object.hasOwn(PLANTS, plant))) {
  console.error('Usage: run.mjs [--seeds N] [--from K] [--real] [--trace] [--plant BUG]');
  console.error(`Bugs: ${Object.keys(PLANTS).join(', ')}`);
  process.exit(2);
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'parley-simulation-')));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

const { runSeeds } = await import(pathToFileURL(await bundle(folder, { real, edits: plant ? [PLANTS[plant]] : [] })));
process.exitCode = (await runSeeds({ from, count, printsTraces: trace, stopsAtFailure: !!plant })) ? 0 : 1;
