// Stands in for the hub's checking thread, whose answers would come in real time.

export { verify as verifyAside } from '../../../src/hub/verify.ts';
