import { A2A_VERSION, RU_PROFILE_EXTENSION } from '../../../protocol/a2a.ts';
import type { RuProfile } from '../../../protocol/ru-profile.ts';

// What a person's card and a shop's have in common.

export const interfaceAt = (url: string) => ({ url, protocolBinding: 'JSONRPC', protocolVersion: A2A_VERSION });

export const profileExtensions = (profile?: RuProfile) =>
  profile ? [{ uri: RU_PROFILE_EXTENSION, description: 'The A2A-RU profile.', params: profile }] : [];
