import type { Command } from 'commander';
import { scopesArgument, wholeNumberArgument } from '../arguments.ts';
import { agentCommand, lazily } from './define.ts';
import { DESPITE_CONFLICT, NOTE, SCOPES } from './options.ts';

const invites = lazily(() => import('../commands/invites.ts'));
const people = lazily(() => import('../commands/people.ts'));
const decisions = lazily(() => import('../commands/decisions.ts'));
const transfers = lazily(() => import('../commands/files.ts'));

export function addLinks(program: Command): void {
  const invite = agentCommand(program, 'invite', 'print an invite link and its QR code', invites('invite'));
  invite.option(...SCOPES).enablePositionalOptions();
  agentCommand(invite, 'withdraw <id>', 'withdraw an invite', invites('withdraw'));
  agentCommand(program, 'join <link>', "ask to link, by someone's invite", invites('join'))
    .option(...SCOPES)
    .option('--purpose <text>', 'why you ask')
    .option('--name <name>', "what to call them, if the invite is another operator's");
  agentCommand(program, 'look <link>', 'show who is behind an invite, without asking', invites('look'));
  agentCommand(program, 'people', 'list your links', people('people'));
  agentCommand(program, 'scopes <person>', 'set what a person may do', people('scopes')).argument(
    '<a,b>',
    'some of availability, meeting, files, arrival; or none',
    scopesArgument,
  );
  agentCommand(program, 'renew <person>', 'extend a link by a year', people('renew'));
  agentCommand(program, 'revoke <person>', 'end a link and its coming meetings', people('revoke'));
}

export function addDecisions(program: Command): void {
  agentCommand(program, 'pending', 'list what needs you', decisions('pending'));
  agentCommand(program, 'approve <id>', 'say yes to something in "parley pending"', decisions('approve'))
    .option(...SCOPES)
    .option('--days <n>', "a link's term (default: 365)", wholeNumberArgument(1, 365))
    .option('--out <file>', 'where to save an offered file')
    .option('--choice <n>', "which of a proposal's times (default: 1)", wholeNumberArgument(1, 3))
    .option('--note <text>', 'words to go into a contract, such as where to deliver')
    .option(...DESPITE_CONFLICT);
  agentCommand(program, 'decline <id>', 'say no to it', decisions('decline')).option(...NOTE);
}

export function addFiles(program: Command): void {
  agentCommand(program, 'send <person> <file>', 'offer a file', transfers('send'));
  const files = agentCommand(program, 'files', 'list files sent and received', transfers('list'));
  files.enablePositionalOptions();
  agentCommand(files, 'save <id> <file>', 'move an accepted file out of the profile', transfers('save'));
  agentCommand(files, 'cancel <id>', 'stop a transfer, or take back an offer', transfers('cancel'));
}
