import { type Clock, clockOf } from './clock.ts';
import type { Recurrences } from './recurrence.ts';
import type { Zone } from './schedule.ts';
import { UTC } from './values.ts';
import { displayNameZone, ianaZone, isAbbreviation, isAmbiguous, statedOffset, windowsZone } from './zone-names.ts';
import { type ZoneDefinition, zoneTable } from './zone-table.ts';

export interface ResolvedZone {
  /** Both are undefined where the person's own zone has to stand in. */
  zone: Zone | undefined;
  clock: Clock | undefined;
  guessed: boolean;
}

const resolved = (zone: Zone | undefined, guessed = false): ResolvedZone => ({
  zone,
  clock: zone === undefined ? undefined : clockOf(zone),
  guessed,
});

const [FLOATING, UNIVERSAL, UNKNOWN] = [resolved(undefined), resolved(UTC), resolved(undefined, true)];
// Each new name costs several slow calls to `Intl`, and there are only some 600 zones.
const MAX_NAMES = 2000;
const MAX_NAME_LENGTH = 200;

/** Finds what each TZID means, once. */
export class ZoneResolver {
  readonly #recurrences: Recurrences;
  readonly #known = new Map<string, ResolvedZone>();
  readonly #byDefinition = new WeakMap<ZoneDefinition, ResolvedZone>();

  constructor(recurrences: Recurrences) {
    this.#recurrences = recurrences;
  }

  resolve(name: string | undefined, definitions: ReadonlyMap<string, ZoneDefinition>): ResolvedZone {
    if (name === undefined) return FLOATING;
    if (name === UTC) return UNIVERSAL;
    const definition = definitions.get(name.toLowerCase());
    if (!definition) return this.#remembered(name, name, undefined);
    // Calendars joined in one file repeat the same definitions, or give one name to different ones.
    let zone = this.#byDefinition.get(definition);
    if (!zone) {
      zone = this.#remembered(JSON.stringify([name, definition]), name, definition);
      this.#byDefinition.set(definition, zone);
    }
    return zone;
  }

  #remembered(key: string, name: string, definition: ZoneDefinition | undefined): ResolvedZone {
    let zone = this.#known.get(key);
    if (zone) return zone;
    if (this.#known.size >= MAX_NAMES || name.length > MAX_NAME_LENGTH) return UNKNOWN;
    this.#known.set(key, (zone = this.#lookUp(name, definition)));
    return zone;
  }

  // A known name comes before the file's own definition, which is often years out of date.
  #lookUp(name: string, definition: ZoneDefinition | undefined): ResolvedZone {
    const named = isAbbreviation(name) ? undefined : (ianaZone(name) ?? windowsZone(name) ?? displayNameZone(name));
    const zone = named ?? (definition && zoneTable(definition, this.#recurrences));
    if (zone) return resolved(zone);
    const stated = statedOffset(name);
    // A place may keep summer time, which its offset does not tell.
    if (stated) return resolved({ initial: stated.offset, changes: [] }, stated.places !== '');
    const abbreviated = isAmbiguous(name) ? undefined : ianaZone(name);
    return abbreviated ? resolved(abbreviated) : UNKNOWN;
  }
}
