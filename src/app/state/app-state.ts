import { create } from 'zustand';
import type { Profile } from '../../agent/profile.ts';
import type { HubStatus } from '../../agent/sync/sync.ts';

export type Language = 'en' | 'ru';

interface Message {
  text: string;
  /** New each time, so that the same words are spoken again. */
  key: number;
}

interface Toast extends Message {
  tone: 'info' | 'problem';
}

interface AppState {
  /** Rises whenever the agent's state, or the minute, may have changed. */
  revision: number;
  profile?: Profile;
  hub: HubStatus;
  language: Language;
  /** Whether the hub has anything to search, which shows the Deals tab. */
  hasSellers?: boolean;
  isPastFirstScreen?: boolean;
  toast?: Toast;
  /** For screen readers alone. */
  announcement?: Message;
  dialog?: HTMLDialogElement | null;
  applyUpdate?: () => void;
  install?: () => void;
}

export const useApp = create<AppState>(() => ({ revision: 0, hub: { state: 'connecting' }, language: 'en' }));

let messages = 0;

export const showToast = (text: string, tone: Toast['tone'] = 'info'): void =>
  useApp.setState({ toast: { text, tone, key: ++messages } });

export const announce = (text: string): void => useApp.setState({ announcement: { text, key: ++messages } });
