import type { Agent } from '../../agent/agent.ts';
import { overviewOn } from '../../agent/overview.ts';
import type { Profile } from '../../agent/profile.ts';
import { deviceZone } from '../../browser/platform.ts';
import { others } from '../../browser/shared-state.ts';
import { wrappingKey } from '../../browser/vault.ts';
import { afterFirstScreen } from './first-screen.ts';
import { useApp } from './app-state.ts';
import { onChange, viewer } from './viewer.ts';

let loading: Promise<typeof import('./whole-agent.ts')> | undefined;
export const loadWhole = () => (loading ??= import('./whole-agent.ts'));

type Method = (...args: unknown[]) => Promise<unknown>;

/** The overview answers at once. Any other method waits for the rest of the agent, which loads after the first screen. */
export const agent = new Proxy(overviewOn(viewer) as object as Record<string, Method>, {
  get: (methods, name: keyof Agent) =>
    (methods[name] ??= async (...args) => ((await loadWhole()).wholeAgent[name] as Method)(...args)),
}) as object as Omit<Agent, 'with'>;

/** If the code does not load, `main.tsx` says so. */
const connect = () =>
  loadWhole().then(
    ({ stayConnected }) => stayConnected(),
    () => undefined,
  );

const isSame = (a?: Profile, b?: Profile): boolean => JSON.stringify(a) === JSON.stringify(b);

async function loadProfile(): Promise<void> {
  const hadIdentity = !!useApp.getState().profile;
  // Nothing may start on a device that cannot keep or read its keys.
  const [profile] = await Promise.all([agent.profile(), wrappingKey()]);
  const known = useApp.getState().profile;
  if (isSame(profile, known) || (!profile && !hadIdentity)) return;
  if (!profile) {
    // It was erased, here or in another tab. A fresh page forgets whatever this one still holds.
    await (await import('../../browser/wipe.ts')).wipeBrowser();
    return location.replace('/');
  }
  useApp.setState({ profile });
  if (!known) afterFirstScreen(connect);
}

export async function startAgent(): Promise<void> {
  others.addEventListener('message', onChange);
  useApp.subscribe((now, before) => {
    // A failure here shows on the screens, which read the same store.
    if (now.revision !== before.revision) loadProfile().catch(() => undefined);
  });
  await loadProfile();
}

/** Runs the step that puts an identity on this device. */
export async function beginWith(step: () => Promise<unknown>): Promise<void> {
  await step();
  // Without this, a browser that is short of space may delete the keys.
  void navigator.storage?.persist();
  await loadProfile();
}

export const createIdentity = (name: string, admission?: string): Promise<void> =>
  beginWith(() => agent.createIdentity({ name, zone: deviceZone(), hubUrl: location.origin }, admission));
