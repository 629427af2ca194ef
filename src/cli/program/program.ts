import { Command, Help } from 'commander';
import { version } from '../../../package.json';
import { addBackups, addIdentity } from './account.ts';
import { addCalendars } from './calendars.ts';
import { addDeals } from './deals.ts';
import { addHub } from './hub.ts';
import { addGroups, addMeetings } from './meetings.ts';
import { addDecisions, addFiles, addLinks } from './people.ts';
import { addSearch, addShops } from './shops.ts';
import { addTrust } from './trust.ts';

const SECTIONS: Record<string, ((program: Command) => void)[]> = {
  'Your agent:': [addIdentity, addDecisions],
  'People:': [addLinks],
  'Calendars and meetings:': [addCalendars, addMeetings],
  'Groups and guests:': [addGroups],
  'Files:': [addFiles],
  'Backing up and moving:': [addBackups],
  'Shops and deals:': [addSearch, addShops, addDeals],
  'Trust:': [addTrust],
  'Running a hub:': [addHub],
};

const FIRST_STEPS = `
To begin, run "parley init --hub URL --name NAME", and then "parley invite" or
"parley join LINK". Every command has its own --help.`;

/** Every command has options, so saying so on each line would only push the summaries aside. */
const subcommandTerm = (command: Command): string => new Help().subcommandTerm(command).replace(' [options]', '');

export function createProgram(): Command {
  const program = new Command('parley')
    .description('A personal agent that finds meeting times with the people you trust.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({ subcommandTerm })
    .configureOutput({ outputError: () => undefined });
  for (const [heading, parts] of Object.entries(SECTIONS)) {
    for (const add of parts) add(program.commandsGroup(heading));
  }
  program.commandsGroup('Help:').helpCommand(true).addHelpText('after', FIRST_STEPS);
  return program;
}
