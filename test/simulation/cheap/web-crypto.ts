// WebCrypto knows nothing of the stand-in keys.
export { sign as signQuickly, verify as verifyQuickly } from '../../../src/protocol/keys.ts';
