import { emptyEvent, type WrittenEvent } from './event.ts';
import { parameter, type Property } from './property.ts';
import { parsePeriod, splitList, UTC } from './values.ts';

const isBusy = (property: Property): boolean =>
  property.name === 'FREEBUSY' && parameter(property, 'fbtype')?.toUpperCase() !== 'FREE';

/** Each busy period of a VFREEBUSY as an event. An unreadable one has no start, and so is reported. */
export function readFreeBusy(properties: Property[], line: number): WrittenEvent[] {
  return properties.filter(isBusy).flatMap((property) =>
    splitList(property.value).map((text) => {
      const period = text.includes('/') ? parsePeriod(text, parameter(property, 'tzid') ?? UTC) : undefined;
      return { ...emptyEvent(line), ...period };
    }),
  );
}
