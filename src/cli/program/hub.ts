import type { Command } from 'commander';
import { command, lazily } from './define.ts';

const serving = lazily(() => import('../commands/hub.ts'));
const doctor = lazily(() => import('../commands/doctor.ts'));

export function addHub(program: Command): void {
  const hub = command(program, 'hub', 'serve the app and relay messages', serving('hub'));
  command(program, 'doctor', 'check that phones can use a hub', doctor('doctor')).argument(
    '<url>',
    "the hub's public address",
  );
  // `parley help hub` runs no hook.
  hub.addHelpText('after', () => (hub.commands.length > 0 ? '' : '\nFor its settings and commands: parley hub --help'));
  program.hook('preSubcommand', async (_, chosen) => {
    if (chosen === hub) (await import('./hub-subcommands.ts')).completeHubCommand(hub);
  });
}
