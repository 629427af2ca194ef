import { homedir } from 'node:os';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { originArgument, repeatedArgument, wholeNumberArgument } from '../arguments.ts';
import { agentCommand, command, lazily } from './define.ts';

const issuers = lazily(() => import('../commands/credential-issuer.ts'));
const credentials = lazily(() => import('../commands/credential.ts'));
const verify = lazily(() => import('../commands/verify.ts'));
const receipts = lazily(() => import('../commands/credential-confirm.ts'));
const agents = lazily(() => import('../commands/public-agents.ts'));

const ANCHORS = ['--anchors <file>', "whom you trust: a file with a list of `anchors`, or a hub's settings"] as const;
const CHAIN = ['--chain <file>', 'a credential that leads from an anchor to its issuer', repeatedArgument] as const;
const VIA = ['--hub <url>', "the hub to ask (default: the handle's own)", originArgument] as const;

function issuerCommand(...definition: Parameters<typeof command>): Command {
  const folder = new Option('--issuer <dir>', "the folder with the issuer's key and records").env('PARLEY_ISSUER');
  return command(...definition).addOption(folder.default(join(homedir(), '.parley-issuer'), '~/.parley-issuer'));
}

function addIssuer(program: Command): void {
  const issuer = program.command('issuer').description('be an issuer of credentials, or a trust anchor');
  issuerCommand(issuer, 'create', "make an issuer's key", issuers('create'))
    .requiredOption('--name <name>', 'what others see')
    .option('--hub <url>', 'the hub that will publish your status list', originArgument)
    .option('--status-url <url>', 'or the address at which you will publish it yourself');
  issuerCommand(issuer, 'show', 'show the key, and what was issued', issuers('show'));
  issuerCommand(issuer, 'publish', 'publish the status list', issuers('publish'));
}

function addCredentials(program: Command): void {
  const credential = program.command('credential').description('issue, check and revoke credentials');
  const kind = new Option('--kind <kind>', 'what it says of them').choices(['organization', 'issuer', 'endorsement']);
  issuerCommand(credential, 'issue <subject>', 'issue one to a handle or a did:key', credentials('issue'))
    .requiredOption('--out <file>', 'where to save it')
    .addOption(kind.default('organization'))
    .option('--legal-name <name>', 'their registered name')
    .option('--inn <digits>', 'their INN')
    .option('--ogrn <digits>', 'their OGRN or OGRNIP')
    .option('--key <did:key>', 'their key, as they gave it to you (default: the one that the handle resolves to)')
    .option('--days <n>', 'how long it lasts', wholeNumberArgument(1, 3650), 365);
  issuerCommand(credential, 'revoke <credential>', 'revoke one, by its file or number', credentials('revoke'));
  command(credential, 'verify <file>', 'check one, and ask whether it was revoked', verify('verifyWithStatus'))
    .option(...ANCHORS)
    .option(...CHAIN);
  agentCommand(
    credential,
    'confirm <contract>',
    'as a public buyer, say in public that a deal was carried out',
    receipts('confirm'),
  );
}

export function addTrust(program: Command): void {
  addIssuer(program);
  addCredentials(program);
  command(program, 'resolve <handle>', "show a public agent's DID, keys and endpoint", agents('resolve')).option(
    ...VIA,
  );
  command(program, 'trust <handle>', "show a public agent's score, and why", agents('trust'))
    .option(...VIA)
    .option(...ANCHORS);
  command(program, 'verify <file>', 'check a contract, credential or card offline', verify('verify'))
    .option(...ANCHORS)
    .option(...CHAIN)
    .option('--keys <file>', "the JWK set that a card's operator publishes");
}
