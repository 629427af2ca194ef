import type { RuProfile } from '../ru-profile.ts';
import type { CardFacts } from './card-facts.ts';

/** All but the passport, whose status takes a look-up. */
export function profileFactsOf(profile: RuProfile): Partial<CardFacts> & Pick<CardFacts, 'profile'> {
  const { operator, principal, data, registry, authority, disclosure } = profile;
  const rules = profile.rules?.map((rule) => (typeof rule === 'string' ? { url: rule } : rule));
  return { profile: 'valid', operator, principal, data, registry, ...authority, ...disclosure, rules };
}
