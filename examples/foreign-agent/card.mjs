import { AgentCard, generateAgentCardSignature } from '@a2a-js/sdk';
import { exportJWK, generateKeyPair } from 'jose';

export const TRUSTED_PERSONS = 'https://a2aprotocol.ru/ext/trusted-persons/v0.1';
export const PASSPORT_ID = 'AP-2026-000000';

/** A signed card and the key set that goes with it. The operator is a placeholder, with zeros for its numbers. */
export async function signedCard(url) {
  const profile = {
    operator: {
      name: 'Условный оператор (пример)',
      inn: '0000000000',
      ogrn: '0000000000000',
      contact: 'a@example.org',
    },
    principal: 'person',
    passport: { id: PASSPORT_ID, url: `${url}/passport.json` },
    authority: { maxLevel: 3 },
    data: { residency: 'RU', personalData: true, retentionDays: 7 },
    disclosure: { identifiesAsAI: true },
    rules: [{ url: 'https://example.org/rules', version: '1.0' }],
    registry: 'https://example.org/registry/example',
  };
  const card = AgentCard.fromJSON({
    name: 'Пример агента',
    description: 'Учебный персональный агент: связи, занятость, встречи и файлы.',
    version: '1',
    supportedInterfaces: [{ url: `${url}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    capabilities: {
      extensions: [{ uri: TRUSTED_PERSONS }, { uri: 'https://a2aprotocol.ru/ext/ru-profile/v0.1', params: profile }],
    },
    defaultInputModes: ['application/json'],
    defaultOutputModes: ['application/json'],
    skills: [{ id: 'meet', name: 'Встречи', description: 'Договаривается о встречах.', tags: ['встречи'] }],
  });
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  const header = { alg: 'ES256', typ: 'JOSE', kid: 'example', jku: `${url}/.well-known/jwks.json` };
  return {
    card: await generateAgentCardSignature(privateKey, header)(card),
    jwks: { keys: [{ ...(await exportJWK(publicKey)), kid: header.kid }] },
  };
}
