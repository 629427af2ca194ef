import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod/mini';
import { anchorSchema, type Anchor } from '../../protocol/public/directory-api.ts';
import { formatHandle, type Handle } from '../../protocol/public/handle.ts';
import { sellerPath } from '../../protocol/public/seller-link.ts';
import { TEXT_LIMITS } from '../../protocol/text.ts';
import { attempt, useAction } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { useSetting } from '../state/use-setting.ts';
import { useWords } from '../state/words.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Form, SwitchRow, TextField } from '../ui/fields.tsx';
import { Note } from '../ui/Note.tsx';
import { Row } from '../ui/rows.tsx';
import { Screen, Section } from '../ui/Screen.tsx';
import { market } from './market.ts';
import { Pending } from './parts.tsx';
import { trustWords } from './trust-words.ts';
import { useSeller } from './use-seller.ts';
import { marketWords } from './words.ts';

const setIgnored = (key: string, isIgnored: boolean) =>
  market.chooseAnchors((choice) => ({
    ...choice,
    ignored: [...choice.ignored.filter((known) => known !== key), ...(isIgnored ? [key] : [])],
  }));

const setOwn = (key: string, anchor?: Anchor) =>
  market.chooseAnchors((choice) => ({
    ...choice,
    added: [...choice.added.filter((known) => known.key !== key), ...(anchor ? [anchor] : [])],
  }));

function HubAnchor({ anchor: { name, key }, isIgnored }: { anchor: Anchor; isIgnored: boolean }) {
  const [counts, setCounts] = useSetting(!isIgnored, (value) => setIgnored(key, !value));
  return <SwitchRow label={name} hint={key} checked={counts} onChange={setCounts} />;
}

function NewAnchor() {
  const t = useWords(trustWords);
  const [name, setName] = useState('');
  const [pasted, setPasted] = useState('');
  const [isWrong, setWrong] = useState(false);
  const [isBusy, run] = useAction();

  async function add(): Promise<void> {
    const anchor = z.safeParse(anchorSchema, { name, key: /did:key:\w+/.exec(pasted)?.[0] }).data;
    setWrong(!anchor);
    if (!anchor) return;
    await setOwn(anchor.key, anchor);
    setName('');
    setPasted('');
  }

  return (
    <Form className="card stack" onSubmit={() => run(add)}>
      <TextField
        label={t.anchorName}
        value={name}
        onChange={setName}
        maxLength={TEXT_LIMITS.name}
        autoComplete="off"
        required
      />
      <TextField
        label={t.anchorKey}
        hint={t.anchorKeyHint}
        value={pasted}
        onChange={setPasted}
        autoCapitalize="none"
        autoComplete="off"
        required
      />
      {isWrong && <Note tone="problem">{t.notAKey}</Note>}
      <Button type="submit" disabled={isBusy}>
        {t.addAnchor}
      </Button>
    </Form>
  );
}

/** The choice holds for every seller. The hub gives its own anchors along with any seller's page. */
export function AnchorsScreen({ handle }: { handle: Handle }) {
  const t = useWords(trustWords);
  const { checkingSeller } = useWords(marketWords);
  const seller = useSeller(handle);
  const choice = useLive(market.anchorChoice).data;
  return (
    <Screen title={t.anchors} parent={sellerPath(handle)}>
      <p className="muted">{t.anchorsLead}</p>
      <Section title={t.hubAnchors}>
        {!seller.data && <Pending of={seller} text={checkingSeller} handle={formatHandle(handle)} />}
        {seller.data?.anchors.length === 0 && <Note>{t.noHubAnchors}</Note>}
        <div className="list">
          {choice &&
            seller.data?.anchors.map((anchor) => (
              <HubAnchor key={anchor.key} anchor={anchor} isIgnored={choice.ignored.includes(anchor.key)} />
            ))}
        </div>
      </Section>
      <Section title={t.ownAnchors}>
        <div className="list">
          {choice?.added.map(({ name, key }) => (
            <Row key={key} title={name} detail={key}>
              <IconButton icon={Trash2} label={t.removeAnchor(name)} onClick={() => void attempt(() => setOwn(key))} />
            </Row>
          ))}
        </div>
        <NewAnchor />
      </Section>
    </Screen>
  );
}
