import { agent } from '../state/agent.ts';
import { useLive } from '../state/use-live.ts';
import { useSetting } from '../state/use-setting.ts';
import { useWords } from '../state/words.ts';
import { SwitchRow } from '../ui/fields.tsx';
import { backupWords } from './words.ts';

export function PasskeyRow() {
  const t = useWords(backupWords);
  const stored = useLive(agent.passkey).data ?? false;
  const [hasPasskey, setPasskey] = useSetting(stored, (isOn) => (isOn ? agent.addPasskey() : agent.removePasskey()));
  return (
    'PublicKeyCredential' in window && (
      <SwitchRow label={t.passkey} hint={t.passkeyHint} checked={hasPasskey} onChange={setPasskey} />
    )
  );
}
