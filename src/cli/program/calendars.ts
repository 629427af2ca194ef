import type { Command } from 'commander';
import { repeatedArgument, zoneArgument } from '../arguments.ts';
import { agentCommand, command, lazily } from './define.ts';
import { FROM, TO } from './options.ts';

const calendars = lazily(() => import('../commands/calendars.ts'));
const busy = lazily(() => import('../commands/busy.ts'));

const ME = ['--me <email>', 'your address, so that events you declined count as free', repeatedArgument] as const;

export function addCalendars(program: Command): void {
  const calendar = program.command('calendar').description('manage your calendars');
  agentCommand(
    calendar,
    'add <file-or-url>',
    'import or subscribe to a calendar, or replace it',
    calendars('add'),
  ).option(...ME);
  agentCommand(calendar, 'list', 'list your calendars', calendars('list'));
  agentCommand(calendar, 'refresh', 'fetch every feed now', calendars('refresh'));
  agentCommand(calendar, 'remove <id>', 'remove a calendar', calendars('remove'));
  command(program, 'busy <file>', 'print the busy time in a calendar file', busy('busy'))
    .requiredOption(...FROM)
    .requiredOption(...TO)
    .requiredOption('--zone <zone>', 'the zone of dates and floating times', zoneArgument)
    .option(...ME);
}
