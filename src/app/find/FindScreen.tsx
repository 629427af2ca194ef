import { useState } from 'react';
import { WhoComes, type Party } from '../groups/WhoComes.tsx';
import { groupWords } from '../groups/words.ts';
import { NotFound } from '../shell/NotFound.tsx';
import { agent } from '../state/agent.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Screen } from '../ui/Screen.tsx';
import type { FindRequest } from './request.ts';
import { Search } from './Search.tsx';
import { useFreshSheets } from './use-search.ts';

const isEmpty = ({ members, guests }: Party): boolean => members.length === 0 && !guests;

function Searching({
  initial,
  party,
  onParty,
}: {
  initial: FindRequest;
  party: Party;
  onParty: (party: Party) => void;
}) {
  const ids = party.members.map(({ id }) => id);
  useFreshSheets(ids);
  const { data } = useLive(agent.people);
  if (!data) return null;
  const people = ids.flatMap((id) => data.find((person) => person.id === id) ?? []);
  if (people.length === 0 && ids.length > 0) return <NotFound />;
  return <Search initial={initial} people={people} party={party} onParty={onParty} />;
}

/** With no `personId` and nobody in the request, it first asks who comes. */
export default function FindScreen({ personId }: { personId?: string }) {
  const t = useWords(groupWords);
  const [initial] = useState(() => (history.state ?? {}) as FindRequest);
  const named = [...(personId ? [personId] : []), ...(initial.others ?? [])].map((id) => ({ id }));
  const [party, setParty] = useState<Party>({ members: initial.members ?? named, guests: initial.guests });
  const [isChoosing, setChoosing] = useState(isEmpty(party));
  if (!isChoosing) return <Searching initial={initial} party={party} onParty={setParty} />;
  return (
    <Screen title={t.plan} parent="/">
      <WhoComes party={party} onChange={setParty} />
      <div className="dock">
        <Button look="primary" disabled={isEmpty(party)} onClick={() => setChoosing(false)}>
          {t.findTimes}
        </Button>
      </div>
    </Screen>
  );
}
