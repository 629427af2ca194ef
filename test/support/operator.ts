/** Nobody's details: the numbers are counted up from 1, with check digits that fit. */
export const TEST_OPERATOR = {
  name: 'Тестовый оператор «Ёж» (не существует)',
  contact: 'operator@example.org',
  profile: {
    inn: '1234567894',
    ogrn: '1234567890127',
    passport: { id: 'AP-2026-000000', url: 'http://127.0.0.1/never-fetched' },
    residency: 'RU',
    rules: [{ url: 'https://example.org/rules', version: '1.0' }],
    registry: 'https://example.org/registry/test',
  },
};
