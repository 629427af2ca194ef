import type { StepView } from '../../agent/deals/views.ts';
import type { Reason } from '../../negotiation/reasons.ts';
import { entriesOf, type TermName } from '../../protocol/deals/terms.ts';
import { defineWords, useWords } from '../state/words.ts';
import { isLessBetter } from './typed-mandate.ts';
import { useTerms } from './use-terms.ts';

const words = defineWords({
  en: {
    opening: 'Opened with what you hope for.',
    gave: (names: string) => `Gave ground on ${names}.`,
    traded: (gave: string, kept: string) => `Gave ground on ${gave}, but not on ${kept}.`,
    lastOffer: 'This is the last offer.',
    held: 'Held firm.',
    goodEnough: 'This is as good as what your agent would have asked for next.',
    lastChance: 'It is within your limits, and nothing better is coming.',
    'round-limit': 'The rounds are used up.',
    stalled: 'Neither side has moved for two rounds.',
    beyond: (names: string) => `Their offer is past your limit on ${names}.`,
    tooLittle: 'Their offer is within your limits, but less than you said you would settle for.',
    byHand: 'Your own decision.',
    theyOpened: 'Their first offer.',
    theyGave: (names: string) => `They gave ground on ${names}.`,
    theyAsked: (names: string) => `They asked for more on ${names}.`,
    theyHeld: 'They held firm.',
    theirPerson: 'A person made this offer.',
    theyAccepted: 'They accepted your offer.',
    signed: { byPerson: 'Signed, confirmed by a person.', byAgent: 'Signed by the agent alone, under an allowance.' },
  },
  ru: {
    opening: 'Начали с того, на что вы надеетесь.',
    gave: (names) => `Уступаем по ${names}.`,
    traded: (gave, kept) => `Уступаем по ${gave}, но не по ${kept}.`,
    lastOffer: 'Это последнее предложение.',
    held: 'Стоим на своём.',
    goodEnough: 'Это не хуже того, что агент запросил бы дальше.',
    lastChance: 'Это в ваших пределах, и лучше уже не будет.',
    'round-limit': 'Раунды закончились.',
    stalled: 'Два раунда никто не уступает.',
    beyond: (names) => `Предложение продавца выходит за ваш предел по ${names}.`,
    tooLittle: 'Предложение в ваших пределах, но хуже того, на что вы готовы согласиться.',
    byHand: 'Ваше собственное решение.',
    theyOpened: 'Первое предложение продавца.',
    theyGave: (names) => `Уступает по ${names}.`,
    theyAsked: (names) => `Просит больше по ${names}.`,
    theyHeld: 'Стоит на своём.',
    theirPerson: 'Это предложение от человека.',
    theyAccepted: 'Принимает ваше предложение.',
    signed: {
      byPerson: 'Подписано, подтверждено человеком.',
      byAgent: 'Подписано агентом без человека, по разрешению.',
    },
  },
});

const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

/** One line for each move: the agent's own reason, or what the seller changed. */
export function useExplanations() {
  const t = useWords(words);
  const { listed } = useTerms();
  const about = (spell: (names: string) => string, names: TermName[]) => names.length > 0 && spell(listed(names));

  function ofReason(reason: Reason): string {
    switch (reason.key) {
      case 'opening':
        return t.opening;
      case 'conceded':
      case 'last-offer': {
        const [gave, kept] = [listed(reason.gave), listed(reason.kept)];
        return sentences(kept ? t.traded(gave, kept) : t.gave(gave), reason.key === 'last-offer' && t.lastOffer);
      }
      case 'held':
        return sentences(t.held, about(t.beyond, reason.beyond));
      case 'good-enough':
        return t.goodEnough;
      case 'last-chance':
        return t.lastChance;
      case 'round-limit':
      case 'stalled':
        return sentences(t[reason.key], about(t.beyond, reason.beyond) || t.tooLittle);
      case 'by-hand':
        return t.byHand;
    }
  }

  function ofTheirOffer({ terms = {}, byHand }: StepView, before: StepView | undefined): string {
    if (!before) return t.theyOpened;
    const moved = (sign: number) =>
      entriesOf(terms).flatMap(([name, value]) => {
        const gain = (value - (before.terms?.[name] ?? value)) * (isLessBetter(name) ? -1 : 1);
        return gain * sign > 0 ? [name] : [];
      });
    const changes = sentences(about(t.theyGave, moved(1)), about(t.theyAsked, moved(-1)));
    return sentences(changes || t.theyHeld, byHand && t.theirPerson);
  }

  /** Empty for a refusal with no reason of the agent's, which the talks' ending explains. */
  function ofStep(step: StepView, earlier: StepView[]): string {
    if (step.reason) return ofReason(step.reason);
    if (step.phase === 'BINDING') return t.signed[step.confirmedByHuman ? 'byPerson' : 'byAgent'];
    if (step.phase === 'ACCEPT') return t.theyAccepted;
    return step.terms
      ? ofTheirOffer(
          step,
          earlier.findLast(({ by, terms }) => by === 'them' && terms),
        )
      : '';
  }

  return { ofReason, ofStep };
}
