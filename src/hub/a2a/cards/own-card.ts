import { SEALED_EXTENSION, TRUSTED_PERSONS_EXTENSION } from '../../../protocol/a2a.ts';
import type { HubConfig } from '../../config.ts';
import { declaredProfile } from '../../operator.ts';
import { interfaceAt, profileExtensions } from './parts.ts';

interface AddressKeys {
  signingKey: string;
  sealingKey: string;
}

/** It names no person. It has no empty or default value either, so every SDK gives it the same canonical form. */
export function agentCard(url: string, config: HubConfig, keys?: AddressKeys) {
  const operator = config.operator && { name: config.operator.name, contact: config.operator.contact };
  const profile = declaredProfile(config);
  return {
    name: 'Parley personal agent',
    description: 'An AI agent that acts for one person, and talks only to those whom that person has invited.',
    version: '1',
    provider: operator && { organization: operator.name, url: new URL(url).origin },
    supportedInterfaces: [interfaceAt(url)],
    capabilities: {
      streaming: true,
      pushNotifications: true,
      extensions: [
        {
          uri: TRUSTED_PERSONS_EXTENSION,
          description: 'Trusted Persons: links, busy times, meetings, files, arrival.',
        },
        ...profileExtensions(profile),
        {
          uri: SEALED_EXTENSION,
          description: 'Trusted Persons messages in end-to-end sealed envelopes.',
          params: { signingKey: keys?.signingKey, sealingKey: keys?.sealingKey, operator },
        },
      ],
    },
    defaultInputModes: ['application/json', 'text/plain'],
    defaultOutputModes: ['application/json', 'text/plain'],
    skills: [
      {
        id: 'trusted-persons',
        name: 'Trusted persons',
        description: 'Links by invite, shares busy times and agrees on meetings.',
        tags: ['scheduling', 'meetings'],
      },
    ],
  };
}
