import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { scratchFolder, startCommand } from './processes.ts';

export const CLAIM_CODE = 'a-code-for-tests';
export const PHOTO = 'examples/shops/divany/photos/oslo.webp';

export const LISTINGS = [
  'id;name;price;available;description;Width;photos',
  'oslo;Oslo sofa;42 900,50;yes;Seats three.;214 cm;sofa.webp',
  'кресло;Oslo armchair;18000;no;;;',
].join('\n');

/** A hub's settings that let the shops with these names in. */
export const handlesFor = (...names: string[]) => ({
  handles: Object.fromEntries(names.map((name) => [name, { code: CLAIM_CODE }])),
});

export const directAt = (port: number) => ({ url: `http://127.0.0.1:${port}`, port });

export type ShopFiles = ReturnType<typeof writeShop>;

/** A folder with a shop's config, listings and photo. `settings` are added to the config. */
export function writeShop(hubUrl: string, name: string, settings: object = {}, listings = LISTINGS) {
  const folder = scratchFolder();
  const files = { folder, config: join(folder, 'shop.yaml'), listings: join(folder, 'listings.csv') };
  const handle = `${name}#${new URL(hubUrl).host}`;
  const contacts = { email: 'sales@shop.example' };
  writeFileSync(
    files.config,
    stringify({
      handle,
      name: 'Sofa Shop',
      claimCode: CLAIM_CODE,
      listings: 'listings.csv',
      details: ['Width'],
      contacts,
      ...settings,
    }),
  );
  writeFileSync(files.listings, listings);
  copyFileSync(PHOTO, join(folder, 'sofa.webp'));
  return { ...files, handle };
}

export const startShopProcess = ({ config }: ShopFiles) =>
  startCommand<{ key: string; link: string; profile: string; relay: string; direct?: string }>(['shop', config]);
