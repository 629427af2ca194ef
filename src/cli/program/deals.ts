import { InvalidArgumentError, type Command } from 'commander';
import { wholeNumberArgument } from '../arguments.ts';
import { agentCommand, command, lazily } from './define.ts';

const allowances = lazily(() => import('../commands/deal-allowance.ts'));
const bargaining = lazily(() => import('../commands/deal.ts'));
const results = lazily(() => import('../commands/deal-results.ts'));
const rehearsals = lazily(() => import('../commands/deal-rehearse.ts'));

const WAIT = ['--wait <seconds>', 'how long to stay for the outcome', wholeNumberArgument(0, 86_400)] as const;
const WITH = ['--with <handle-or-n>', 'which seller, where there are several'] as const;
const NOTE = ['--note <text>', 'a few words for the people on the other side'] as const;

function roublesArgument(text: string): number {
  if (/^\d{1,12}(\.\d\d?)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give roubles in digits, as 40000 or 39999.50.');
}

function addAllowance(deal: Command): void {
  const allowance = agentCommand(deal, 'allowance', 'show what the agent may sign alone', allowances('show'));
  allowance.enablePositionalOptions();
  agentCommand(allowance, 'grant', 'let the agent sign new deals with no person', allowances('grant'))
    .requiredOption('--per-deal <roubles>', 'the most for one deal', roublesArgument)
    .requiredOption('--per-day <roubles>', 'the most in any 24 hours', roublesArgument);
  agentCommand(allowance, 'withdraw', 'have a person sign every deal again', allowances('withdraw'));
}

export function addDeals(program: Command): void {
  const deal = program
    .command('deal')
    .description('bargain within a mandate; sign with "parley approve"')
    .enablePositionalOptions();
  agentCommand(deal, 'start <mandate> <handle/item...>', 'ask sellers for proposals', bargaining('start'))
    .option('--as <name>', 'what the sellers are to call you (default: nothing)')
    .option(
      '--valid <minutes>',
      'how long your offers and signature stand (default: 1440)',
      wholeNumberArgument(1, 8640),
    )
    .option(
      '--patience <seconds>',
      'how long a silent seller holds up the rest (default: 60)',
      wholeNumberArgument(0, 86_400),
    )
    .option(...NOTE)
    .option(...WAIT, 15);
  agentCommand(deal, 'list', 'list your deals', bargaining('list'));
  agentCommand(deal, 'show <deal>', 'show every offer, and why it was made', bargaining('show')).option(...WAIT, 0);
  agentCommand(
    deal,
    'loosen <deal> <mandate>',
    'go on from a deadlock with a new mandate',
    bargaining('loosen'),
  ).option(...WAIT, 15);
  agentCommand(deal, 'counter <deal> <term=value...>', 'answer a deadlock with your own offer', bargaining('counter'))
    .option(...WITH)
    .option(...NOTE)
    .option(...WAIT, 15);
  agentCommand(
    deal,
    'accept <deal>',
    'take the offer in a deadlock, even past the mandate',
    bargaining('accept'),
  ).option(...WITH);
  agentCommand(deal, 'leave <deal>', 'walk away from every seller, or from one', bargaining('leave'))
    .option(...WITH)
    .option(...NOTE);
  agentCommand(
    deal,
    'again <deal>',
    'ask the other sellers, if the chosen one did not sign',
    bargaining('again'),
  ).option(...WAIT, 15);
  agentCommand(deal, 'contracts', 'list your signed contracts', results('contracts'));
  agentCommand(deal, 'contract <deal> <file>', 'save a contract as JSON-LD', results('saveContract'));
  agentCommand(deal, 'report', "show a seller's share of deadlocks and time to agree", results('report'));
  addAllowance(deal);
  command(deal, 'rehearse <file>', 'play mandates against each other', rehearsals('rehearse'));
}
