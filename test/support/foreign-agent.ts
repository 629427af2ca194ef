import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';

export interface ForeignEvent {
  event: 'ready' | 'invite' | 'busy' | 'received' | 'decided' | 'canceled' | 'waiting' | 'answer' | 'file' | 'error';
  url?: string;
  link?: string;
  task?: string;
  state?: string;
  /** A `tp.*` message. */
  data?: Record<string, unknown>;
  message?: string;
}

export interface ForeignSetup {
  /** Its person's name. */
  name?: string;
  port?: number;
  passport?: 'active' | 'suspended' | 'revoked';
  signature?: 'good' | 'broken' | 'none';
}

export type ForeignAgent = Awaited<ReturnType<typeof startForeignAgent>>;

/** The agent in examples/, as a process. A hub reaches it with `--allow-host HOST`. */
export async function startForeignAgent(setup: ForeignSetup = {}) {
  const args = Object.entries({ port: 0, ...setup }).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(process.execPath, ['examples/foreign-agent/main.mjs', ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const unread: ForeignEvent[] = [];
  const arrivals = new EventEmitter();
  function add(event: ForeignEvent): void {
    unread.push(event);
    arrivals.emit('event');
  }
  createInterface(child.stdout).on('line', (line) => add(JSON.parse(line) as ForeignEvent));
  child.once('exit', () => add({ event: 'error', message: 'it has exited' }));

  /** The oldest such event that nobody has taken, once there is one. */
  async function next(name: ForeignEvent['event'], kind?: string): Promise<ForeignEvent> {
    for (;;) {
      const index = unread.findIndex(
        ({ event, data }) => event === 'error' || (event === name && (!kind || data?.kind === kind)),
      );
      const [found] = index < 0 ? [] : unread.splice(index, 1);
      if (found?.event === 'error') throw new Error(`the foreign agent failed: ${found.message}`);
      if (found) return found;
      await once(arrivals, 'event');
    }
  }

  function command(line: string, until: ForeignEvent['event']): Promise<ForeignEvent> {
    child.stdin.write(`${line}\n`);
    return next(until);
  }

  const { url = '' } = await next('ready');
  return {
    url,
    host: new URL(url).host,
    next,
    invite: async () => (await command('invite', 'invite')).link ?? '',
    setBusy: (busy: readonly (readonly string[])[]) => command(`busy ${JSON.stringify(busy)}`, 'busy'),

    /** Waits for a request of this kind, and has its person answer. Resolves to the request. */
    async decide(kind: string, answer: 'yes' | 'no' = 'yes') {
      const { data } = await next('received', kind);
      await command(answer, 'decided');
      return data;
    },

    /** These three resolve once the task waits for the other person. `next('answer')` gives its end. */
    join: (link: string) => command(`join ${link}`, 'waiting'),
    propose: (data: object) => command(`send ${JSON.stringify(data)}`, 'waiting'),
    offer: (path: string) => command(`offer ${path}`, 'waiting'),
    /** For what is answered at once. The agent puts in its own `linkId`. */
    send: (data: object) => command(`send ${JSON.stringify(data)}`, 'answer'),

    async stop(): Promise<void> {
      child.kill();
      await exited;
    },
  };
}
