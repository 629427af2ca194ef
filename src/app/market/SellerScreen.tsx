import { Anchor, Store } from 'lucide-react';
import * as z from 'zod/mini';
import { profileFactsOf } from '../../protocol/plain/profile-facts.ts';
import { formatHandle, type Handle } from '../../protocol/public/handle.ts';
import { sellerLink, sellerPath } from '../../protocol/public/seller-link.ts';
import { ruProfileSchema } from '../../protocol/ru-profile.ts';
import { cleanText, TEXT_LIMITS } from '../../protocol/text.ts';
import { CardRows } from '../operators/CardRows.tsx';
import { useWords } from '../state/words.ts';
import { LinkButton } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Note } from '../ui/Note.tsx';
import { LinkRow } from '../ui/rows.tsx';
import { Screen, Section } from '../ui/Screen.tsx';
import { ContactRows, Pending } from './parts.tsx';
import { trustWords } from './trust-words.ts';
import { CredentialRow, Score } from './Trust.tsx';
import { useSeller, type AssessedSeller } from './use-seller.ts';
import { marketWords } from './words.ts';

function Profile({ seller: { handle, page } }: { seller: AssessedSeller }) {
  const t = useWords(trustWords);
  const profile = z.safeParse(ruProfileSchema, page.profile).data;
  if (!profile) return <Note>{t.noProfile}</Note>;
  return (
    <>
      <CardRows card={{ host: handle, name: page.name, signature: 'checked', ...profileFactsOf(profile) }} />
      <small>{t.passport(profile.passport.id)}</small>
    </>
  );
}

function Page({ handle, seller }: { handle: Handle; seller: AssessedSeller }) {
  const t = useWords(trustWords);
  const { seeGoods } = useWords(marketWords);
  const { assessment, page, contacts } = seller;
  const about = page.card?.description;
  return (
    <>
      {typeof about === 'string' && <p>{cleanText(about.slice(0, TEXT_LIMITS.note))}</p>}
      <Score assessment={assessment} />
      <LinkButton look="primary" icon={Store} href={`${sellerPath(handle)}/goods`}>
        {seeGoods}
      </LinkButton>
      <Section title={t.credentials}>
        <ul className="list">
          {assessment.credentials.map((credential, index) => (
            <CredentialRow key={index} credential={credential} />
          ))}
          <li>
            <LinkRow
              href={`${sellerPath(handle)}/anchors`}
              lead={<Anchor />}
              title={t.anchors}
              detail={t.anchorsHint}
            />
          </li>
        </ul>
      </Section>
      <ContactRows contacts={contacts} />
      <Section title={t.profile}>
        <Profile seller={seller} />
      </Section>
      <CopyButton text={sellerLink(handle)}>{t.copyLink}</CopyButton>
    </>
  );
}

export function SellerScreen({ handle }: { handle: Handle }) {
  const t = useWords(marketWords);
  const seller = useSeller(handle);
  return (
    <Screen title={seller.data?.page.name ?? t.seller} subtitle={formatHandle(handle)} parent="/deals">
      {seller.data ? (
        <Page handle={handle} seller={seller.data} />
      ) : (
        <Pending of={seller} text={t.checkingSeller} handle={formatHandle(handle)} />
      )}
    </Screen>
  );
}
