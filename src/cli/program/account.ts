import type { Command } from 'commander';
import { hoursArgument, originArgument, wholeNumberArgument, zoneArgument } from '../arguments.ts';
import { agentCommand, lazily } from './define.ts';
import { JOIN_CODE } from './options.ts';

const init = lazily(() => import('../commands/init.ts'));
const sync = lazily(() => import('../commands/sync.ts'));
const operator = lazily(() => import('../commands/operator.ts'));
const log = lazily(() => import('../commands/log.ts'));
const backups = lazily(() => import('../commands/backup.ts'));
const moving = lazily(() => import('../commands/moving.ts'));

export function addIdentity(program: Command): void {
  agentCommand(program, 'init', 'make your identity', init('init'))
    .requiredOption('--hub <url>', 'your hub', originArgument)
    .requiredOption('--name <name>', 'what others see')
    .option('--zone <zone>', "your time zone (default: this computer's)", zoneArgument)
    .option('--hours <from-to>', 'when you are willing to meet (default: 09:00-21:00)', hoursArgument)
    .option(...JOIN_CODE);
  agentCommand(program, 'sync', 'exchange messages with the hub once', sync('sync')).option(...JOIN_CODE);
  agentCommand(program, 'run', 'stay connected, and name each new decision', sync('run'));
  agentCommand(program, 'operator', 'show who runs your hub', operator('operator'));
  agentCommand(program, 'log', 'show what was told to whom', log('log')).option(
    '--last <n>',
    'only the newest entries',
    wholeNumberArgument(1, 1_000_000),
  );
}

export function addBackups(program: Command): void {
  agentCommand(program, 'backup <file>', 'save everything under a passphrase', backups('backup'));
  agentCommand(program, 'restore <file>', 'move here from a backup', backups('restore'))
    .requiredOption('--hub <url>', 'your hub, the same or another', originArgument)
    .option('--yes', 'keep every link without asking')
    .option(...JOIN_CODE);
  agentCommand(program, 'notice <person>', 'print a link that tells them where you moved', moving('notice'));
  agentCommand(program, 'follow <link>', "take a contact's move notice", moving('follow'));
  agentCommand(program, 'erase', 'end every link and delete everything', moving('erase'))
    .option('--yes', 'do not ask first')
    .option('--force', 'wipe the profile even if the hub cannot be told');
}
