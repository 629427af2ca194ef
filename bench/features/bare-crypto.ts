/**
 * Runs in the page: only the curve and cipher calls that sealing and publishing `count` sheets takes, or opening `count`
 * messages, all at once and with keys that are imported already. No program on this wire format can do less.
 */
export async function bareCrypto({ job, count }: { job: 'seal' | 'open'; count: number }): Promise<number> {
  const { subtle } = crypto;
  const agreeing = () => subtle.generateKey('X25519', false, ['deriveBits']);
  const [own, signing] = await Promise.all([agreeing(), subtle.generateKey('Ed25519', false, ['sign', 'verify'])]);
  const cipher = await subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, ['encrypt']);
  const body = new Uint8Array(2048);
  const sign = () => subtle.sign('Ed25519', signing.privateKey, body);
  const signature = await sign();
  async function one(): Promise<void> {
    const { privateKey } = job === 'seal' ? await agreeing() : own;
    await subtle.deriveBits({ name: 'X25519', public: own.publicKey }, privateKey, 256);
    await subtle.encrypt({ name: 'AES-GCM', iv: new Uint8Array(12) }, cipher, body);
    await (job === 'seal' ? sign().then(sign) : subtle.verify('Ed25519', signing.publicKey, signature, body));
  }
  const start = performance.now();
  await Promise.all(Array.from({ length: count }, one));
  return performance.now() - start;
}
