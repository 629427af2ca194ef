import { homedir } from 'node:os';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { print, type Report } from '../output.ts';

/** Takes the command's arguments, and then its options. */
type Handler = (...args: never[]) => Promise<Report | undefined>;

type HandlerIn<Module> = { [Name in keyof Module]: Module[Name] extends Handler ? Name : never }[keyof Module];

/** Returns the function that names a handler. Its module is imported only when it runs, which keeps start-up short. */
export const lazily =
  <Module>(load: () => Promise<Module>) =>
  (name: HandlerIn<Module>): Handler =>
  async (...args) =>
    ((await load())[name] as Handler)(...args);

export function command(parent: Command, usage: string, summary: string, handler: Handler): Command {
  return parent
    .command(usage)
    .description(summary)
    .option('--json', 'print one JSON value')
    .action(async function () {
      const options = this.opts<{ json?: boolean }>();
      const report = await handler(...([...this.processedArgs, options] as never[]));
      if (report) print(report, options.json ?? false);
    });
}

export function agentCommand(...definition: Parameters<typeof command>): Command {
  const profile = new Option('--profile <dir>', 'the folder with your keys and data').env('PARLEY_PROFILE');
  return command(...definition).addOption(profile.default(join(homedir(), '.parley'), '~/.parley'));
}
