import { Bell } from 'lucide-react';
import { useState } from 'react';
import { deviceValue } from '../../browser/device-value.ts';
import { notificationsOff } from '../../browser/notifications/subscription.ts';
import { DAY } from '../../time/units.ts';
import { agent } from '../state/agent.ts';
import { attempt } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { setNotifications, usePermission } from './permission.ts';
import { notificationWords } from './words.ts';
import './prompt.css';

const ASK_AGAIN_AFTER = 30 * DAY;
const putOffAt = deviceValue<number>('notifications-put-off');

const mayAsk = async (): Promise<boolean> =>
  !(await notificationsOff.read()) && agent.now() - ((await putOffAt.read()) ?? 0) > ASK_AGAIN_AFTER;

/** Asks in the app's own words first, since a no to the browser's question is for good. */
export default function NotificationPrompt({ waitingFor }: { waitingFor?: string }) {
  const t = useWords(notificationWords);
  const state = usePermission((permission) => permission.state);
  const [isPutOff, setPutOff] = useState(false);
  const isDue = useLive(mayAsk).data && !isPutOff;
  if (!isDue || (state !== 'off' && state !== 'needs-install')) return null;
  const putOff = () => void attempt(() => putOffAt.write(agent.now()).then(() => setPutOff(true)));
  return (
    <aside className="card stack notification-prompt" aria-label={t.title}>
      <p>
        <Bell />
        <span>
          {waitingFor ? t.whenAnswered(waitingFor) : t.whenNeeded}
          {state === 'needs-install' && <small>{t.state[state]}</small>}
        </span>
      </p>
      <div className="pair">
        <Button look="plain" onClick={putOff}>
          {state === 'off' ? t.notNow : t.gotIt}
        </Button>
        {state === 'off' && <Button onClick={() => void attempt(() => setNotifications(true))}>{t.turnOn}</Button>}
      </div>
    </aside>
  );
}
