import { attempt } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { SwitchRow } from '../ui/fields.tsx';
import { Row } from '../ui/rows.tsx';
import { setNotifications, usePermission } from './permission.ts';
import { notificationWords } from './words.ts';

export function NotificationsRow() {
  const t = useWords(notificationWords);
  const { state, isFailing } = usePermission();
  if (state !== 'on' && state !== 'off') return <Row title={t.title} detail={state && t.state[state]} />;
  return (
    <SwitchRow
      label={t.title}
      hint={state === 'on' && isFailing ? t.failing : t.state[state]}
      checked={state === 'on'}
      onChange={(isOn) => void attempt(() => setNotifications(isOn))}
    />
  );
}
