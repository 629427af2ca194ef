import { version } from '../../../package.json';
import { activityWords } from '../activity/words.ts';
import { EraseButton } from '../backup/EraseButton.tsx';
import { PasskeyRow } from '../backup/PasskeyRow.tsx';
import { useBackupAge } from '../backup/use-backup-age.ts';
import { backupWords } from '../backup/words.ts';
import { NotificationsRow } from '../notifications/NotificationsRow.tsx';
import { OwnOperator } from '../operators/PeerFacts.tsx';
import { shellWords } from '../shell/words.ts';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useSetting } from '../state/use-setting.ts';
import { chooseLanguage, useWords } from '../state/words.ts';
import { SelectRow } from '../ui/fields.tsx';
import { RenameRow } from '../ui/RenameRow.tsx';
import { LinkRow, Row } from '../ui/rows.tsx';
import { Screen, Section } from '../ui/Screen.tsx';
import { settingsWords } from './words.ts';

export default function SettingsScreen() {
  const t = useWords(settingsWords);
  const common = useWords(shellWords);
  const activity = useWords(activityWords);
  const { backup } = useWords(backupWords);
  const backupAge = useBackupAge();
  const language = useApp((state) => state.language);
  const name = useApp((state) => state.profile?.name ?? '');
  const [zone, setZone] = useSetting(useFormats().zone, (chosen) => agent.changeProfile({ zone: chosen }));
  const isKept = useLive(async () => navigator.storage?.persisted()).data;
  const zones = [...new Set([zone, ...Intl.supportedValuesOf('timeZone')])].toSorted();

  return (
    <Screen title={common.settings}>
      <div className="list">
        <RenameRow
          label={common.yourName}
          name={name}
          hint={common.nameHint}
          onSave={(typed) => agent.changeProfile({ name: typed })}
        />
        <SelectRow
          label={t.language}
          value={language}
          options={[
            ['en', 'English'],
            ['ru', 'Русский'],
          ]}
          onChange={chooseLanguage}
        />
        <SelectRow
          label={t.zone}
          value={zone}
          options={zones.map((known) => [known, known.replaceAll('_', ' ')])}
          onChange={setZone}
        />
        <NotificationsRow />
      </div>
      <Section title={t.data}>
        <div className="list">
          <LinkRow href="/settings/backup" title={backup} detail={backupAge} />
          <PasskeyRow />
          <LinkRow href="/settings/activity" title={activity.title} detail={t.activityHint} />
        </div>
        <small>{isKept ? t.kept : t.atRisk}</small>
      </Section>
      <div className="list">
        <LinkRow href="/files" title={t.files} />
        <LinkRow href="/deals/mine" title={t.myDeals} />
        <LinkRow href="/verify" title={t.verify} />
      </div>
      <Section title={t.hub}>
        <div className="list">
          <Row title={location.host} detail={t.hubHint} />
        </div>
        <OwnOperator />
      </Section>
      <EraseButton />
      <small className="centered">Parley {version}</small>
    </Screen>
  );
}
