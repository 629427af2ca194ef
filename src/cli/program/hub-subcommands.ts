import type { Command } from 'commander';
import { command, lazily } from './define.ts';
import { withSettings } from '../hub-config/names.ts';

const upkeep = lazily(() => import('../commands/hub-upkeep.ts'));
const moving = lazily(() => import('../commands/move-to-cluster.ts'));

/** Completes `parley hub` once it is chosen, because its flags come from schemas that other commands need not load. */
export function completeHubCommand(hub: Command): void {
  withSettings(hub)
    .option('--playground', 'print two addresses, to try Parley as two people')
    .addHelpText('after', '\nThe limits and the operator’s details are settings too: see docs/hub-settings.md.')
    .enablePositionalOptions()
    // `parley hub --data DIR backup FOLDER` must not back up another folder.
    .hook('preSubcommand', (_, chosen) => {
      for (const [name, value] of Object.entries(hub.opts())) chosen.setOptionValueWithSource(name, value, 'cli');
    });
  const onData = [
    command(hub, 'join-link', 'print the join link and its QR code', upkeep('joinLink')),
    command(hub, 'backup <folder>', 'copy the hub, even while it runs', upkeep('backup')),
    command(hub, 'restore <folder>', 'fill an empty data folder from a backup', upkeep('restore')),
  ];
  for (const each of onData) withSettings(each, ['data']);
  withSettings(command(hub, 'move-to-cluster', 'copy a stopped hub to a NATS cluster', moving('moveToCluster')), [
    'data',
    'nats',
    'natsName',
    'natsPartitions',
  ]);
}
