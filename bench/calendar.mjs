// node bench/calendar.mjs [--parley FILE] [--runs N]
// Times `parley busy` against node-ical, as whole processes, on two weeks of a generated ten-year calendar.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const GENERATOR = here('../../shared/checks/big-calendar.mjs');
const [FROM, TO, ZONE] = ['2027-03-22T00:00:00Z', '2027-04-05T00:00:00Z', 'Europe/Moscow'];
const [LEAST_SPEEDUP, MOST_MEGABYTES] = [4, 300];

// Each process tells its own peak memory as it exits, which works on every system.
const REPORT_MEMORY = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** The peer's side of the race: the same question, answered the way its README shows. */
async function printBusyByNodeIcal(file) {
  const { default: ical } = await import('node-ical');
  const [from, to] = [new Date(FROM), new Date(TO)];
  const intervals = Object.values(ical.sync.parseFile(file))
    .filter((event) => event.type === 'VEVENT')
    .flatMap((event) =>
      event.rrule ? ical.expandRecurringEvent(event, { from, to, expandOngoing: true }) : [{ ...event, event }],
    )
    .filter(({ start, end, event }) => start < to && end > from && event.transparency !== 'TRANSPARENT')
    .map(({ start, end }) => [Math.max(start, from), Math.min(end, to)])
    .sort((a, b) => a[0] - b[0]);
  const busy = [];
  for (const [start, end] of intervals) {
    const last = busy.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else busy.push([start, end]);
  }
  console.log(JSON.stringify({ busy }));
}

function run(args) {
  const began = performance.now();
  const options = { stdio: ['ignore', 'pipe', 'inherit', 'pipe'], encoding: 'utf8' };
  const { status, output } = spawnSync(process.execPath, args, options);
  if (status !== 0) throw new Error(`${args.join(' ')} failed`);
  return { milliseconds: performance.now() - began, output };
}

/** A first run gives the answer and the memory. The timed ones go in turn, so that a busy machine slows all alike. */
function measure(commands, runs) {
  const firsts = commands.map((args) => run(['--import', REPORT_MEMORY, ...args]).output);
  const rounds = Array.from({ length: runs }, () => commands.map((args) => run(args).milliseconds));
  return firsts.map(([, stdout, , kilobytes], index) => ({
    milliseconds: rounds.map((round) => round[index]).sort((a, b) => a - b)[runs >> 1],
    megabytes: Number(kilobytes) / 1024,
    answer: JSON.stringify(
      JSON.parse(stdout)
        .busy.flat()
        .map((time) => new Date(time)),
    ),
  }));
}

function compare(parley, runs, folder) {
  const [small, large] = [1, 10].map((scale) => {
    const file = join(folder, `scale-${scale}.ics`);
    execFileSync(process.execPath, [GENERATOR, file, String(scale)]);
    return file;
  });
  const busy = (file) => [parley, 'busy', file, '--from', FROM, '--to', TO, '--zone', ZONE, '--json'];
  const [ours, peer, tenfold] = measure([busy(small), [here(import.meta.url), '--peer', small], busy(large)], runs);

  const { version } = createRequire(import.meta.url)('../node_modules/node-ical/package.json');
  const row = (name, file, { milliseconds, megabytes }) =>
    `${name}, ${(statSync(file).size / 1e6).toFixed(1)} MB file: ${milliseconds.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`;
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; median of ${runs}, peak memory`);
  console.log(row('parley busy', small, ours));
  console.log(row(`node-ical ${version}`, small, peer));
  console.log(row('parley busy', large, tenfold));

  const speedup = peer.milliseconds / ours.milliseconds;
  const inputGrowth = statSync(large).size / statSync(small).size;
  const growth = [tenfold.milliseconds / ours.milliseconds, tenfold.megabytes / ours.megabytes];
  return [
    [ours.answer === peer.answer, 'both give the same busy time'],
    [speedup >= LEAST_SPEEDUP, `${speedup.toFixed(1)} times as fast as node-ical (at least ${LEAST_SPEEDUP})`],
    [Math.max(ours.megabytes, tenfold.megabytes) < MOST_MEGABYTES, `under ${MOST_MEGABYTES} MB at both sizes`],
    [
      Math.max(...growth) <= inputGrowth,
      `${inputGrowth.toFixed(1)} times the input takes ${growth[0].toFixed(1)} times the time, ${growth[1].toFixed(1)} times the memory`,
    ],
  ];
}

const { values } = parseArgs({
  options: {
    parley: { type: 'string', default: here('../dist/cli/parley.js') },
    runs: { type: 'string', default: '5' },
    peer: { type: 'string' },
  },
});

if (values.peer) await printBusyByNodeIcal(values.peer);
else if (!existsSync(GENERATOR)) console.log('Skipped: the generator, ../shared/checks/big-calendar.mjs, is absent.');
else if (!existsSync(values.parley)) {
  console.error('There is no built command: run `npm run build:cli` first.');
  process.exitCode = 1;
} else {
  const folder = mkdtempSync(join(tmpdir(), 'parley-bench-'));
  try {
    for (const [met, claim] of compare(values.parley, Number(values.runs), folder)) {
      console.log(`${met ? 'met' : 'NOT MET'}: ${claim}`);
      if (!met) process.exitCode = 1;
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
