import * as z from 'zod/mini';
import { HubRefusal } from '../../protocol/device-api.ts';
import { failedField } from '../../protocol/fields.ts';
import { LISTING_LIMITS, listingSchema, type Listing } from '../../protocol/public/listing.ts';

/** Small enough to be checked or indexed without holding up other work. */
const PART_BYTES = 128 * 1024;
/** More than a listing at every limit takes, with each character escaped. */
const LONGEST_LINE = 256 * 1024;

export interface Part {
  /** A JSON list of listings. */
  bytes: Uint8Array;
  count: number;
}

const refusal = (problem: string): HubRefusal =>
  new HubRefusal('bad-listings', `${problem} The old listings were kept.`);

async function* linesOf(body: AsyncIterable<Uint8Array>): AsyncIterable<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: !!chunk });
    } catch {
      throw refusal('The text is not UTF-8.');
    }
  };
  let rest = '';
  let size = 0;
  for await (const chunk of body) {
    if ((size += chunk.length) > LISTING_LIMITS.catalogueBytes) {
      throw refusal(`The catalogue is over ${LISTING_LIMITS.catalogueBytes / 1024 ** 2} MB.`);
    }
    const [first = '', ...lines] = decode(chunk).split('\n');
    lines.unshift(rest + first);
    rest = lines.pop() ?? '';
    yield* lines;
    if (rest.length > LONGEST_LINE) throw refusal('A line is too long for one listing.');
  }
  if (rest + decode()) yield rest;
}

function listingIn(line: string, number: number): Listing {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    throw refusal(`Line ${number} is not JSON.`);
  }
  const { data, error } = z.safeParse(listingSchema, json);
  if (error) throw refusal(`Line ${number}: "${failedField(error).slice(0, 100) || 'listing'}" is missing or wrong.`);
  return data;
}

/** Checks an upload as it arrives, so that a large one is never held whole. */
export async function* partsOf(body: AsyncIterable<Uint8Array>): AsyncIterable<Part> {
  const ids = new Set<string>();
  let lines: string[] = [];
  let size = 0;
  const part = (): Part => ({ bytes: Buffer.from(`[${lines.join()}]`), count: lines.length });

  for await (const line of linesOf(body)) {
    const number = ids.size + 1;
    if (number > LISTING_LIMITS.perCatalogue) throw refusal(`There are over ${LISTING_LIMITS.perCatalogue} listings.`);
    const listing = listingIn(line, number);
    if (ids.has(listing.id)) throw refusal(`Line ${number}: an earlier listing has the same id.`);
    ids.add(listing.id);
    const checked = JSON.stringify(listing);
    lines.push(checked);
    if ((size += Buffer.byteLength(checked)) < PART_BYTES) continue;
    yield part();
    [lines, size] = [[], 0];
  }
  if (lines.length > 0) yield part();
}
