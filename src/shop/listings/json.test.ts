import { expect, test } from 'vitest';
import { readListings } from './read.ts';

const read = (item: object, ...details: string[]) => readListings(Buffer.from(JSON.stringify([item])), { details });
const SOFA = { name: 'Sofa', price: 900 };

test("only an item's own keys are its fields", () => {
  const supplier = { price: 400, description: 'private', stock: 0 };
  const { listings, unpublished } = read({ title: 'Sofa', retail_price: 900, supplier, brand: { name: 'Acme' } });
  expect(listings).toMatchObject([{ name: 'Sofa', priceKopecks: 90_000, description: '', available: true }]);
  expect(unpublished).toEqual(['supplier.price', 'supplier.description', 'supplier.stock', 'brand.name']);
  expect(() => read({ name: 'Sofa', supplier })).toThrow('no "price"');
});

test.each([{ stock: { moscow: 0 } }, { price: { retail: 900 } }, { photos: [{ url: 'a.jpg', note: 'private' }] }])(
  'an object under a known heading is refused: %j',
  (field) => expect(() => read({ ...SOFA, ...field })).toThrow(`Item 1: "${Object.keys(field)[0]}" holds an object`),
);

test('members with one name are told apart by their groups', () => {
  const item = { ...SOFA, attributes: { note: 'Soft', colour: 'grey' }, supplier: { Note: 'private' } };
  expect(read(item, 'note', 'colour')).toMatchObject({
    unpublished: ['attributes.note', 'supplier.Note'],
    warnings: [expect.stringContaining('"note"')],
  });
  expect(read(item, 'attributes.note', 'colour').listings[0]?.details).toEqual({
    'attributes.note': 'Soft',
    colour: 'grey',
  });
  expect(() => read({ ...item, 'attributes.note': 'Hard' })).toThrow('Item 1: "attributes.note" is given twice');
});
