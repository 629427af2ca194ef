import { scratchFolder } from '../../test/support/processes.ts';
import { inMs, median, type Row } from '../table.ts';
import { startBareBrowser } from './bare-browser.ts';
import { installedPhone } from './install.ts';
import { slowDown } from './slowing.ts';
import { onBothAccounts, timesOf, type Figure, type Options, type Stage } from './stage.ts';
import { watchers, type Sighting } from './watching.ts';

const [LIMIT, MOST_RATIO, REPEATS] = [500, 1.5, 21];

/** In a browser that has just been started. */
async function timeToShow(profile: string, stage: Stage, path: string, selector: string): Promise<number> {
  const { sessions, visit, close } = await startBareBrowser(profile);
  const watching = `((${String(watchers)})(), watchFor(${JSON.stringify({ selector })}))`;
  const run = await slowDown(sessions, stage);
  const { result, extra } = await run(`start ${path}`, () => visit<Sighting>(stage.hub.url + path, watching)).finally(
    close,
  );
  return result.shownAt + extra;
}

async function starts(stage: Stage): Promise<Figure[]> {
  const profile = scratchFolder();
  await (await installedPhone(stage, profile)).close();
  await stage.hub.stop();
  const time = async (path: string, selector: string, repeats: number) =>
    median(await timesOf(repeats, () => timeToShow(profile, stage, path, selector)));
  // The field comes with the decisions, the meetings and the shortcuts, in one frame.
  const today = await time('/', '.ask', REPEATS);
  const beside = `an icon from the same cache ${inMs(await time('/icon-192.png', 'img', 3))}`;
  return [{ what: 'installed start to Today, offline', time: today, limit: LIMIT, beside }];
}

export async function measure(options: Options): Promise<Row[]> {
  const { rows, figures } = await onBothAccounts(options, starts);
  const ratio = (figures.heavy[0]?.time ?? NaN) / (figures.new[0]?.time ?? NaN);
  const comparison = {
    what: 'heavy over new',
    heavy: ratio.toFixed(2),
    target: `${MOST_RATIO}`,
    isMet: ratio <= MOST_RATIO,
  };
  return options.only ? rows : [...rows, comparison];
}
