import sodium from 'sodium-native';
import { verifierOn } from '../protocol/keys.ts';

export const verify = verifierOn((signature, message, key) =>
  sodium.crypto_sign_verify_detached(signature as Buffer, message as Buffer, key as Buffer),
);
