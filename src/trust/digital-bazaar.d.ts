// These packages ship no types. Only what we call is declared.

declare module '@digitalbazaar/credentials-context' {
  export const contexts: Map<string, unknown>;
}

declare module '@digitalbazaar/ed25519-signature-2020' {
  export class Ed25519Signature2020 {
    static CONTEXT_URL: string;
    static CONTEXT: unknown;
    constructor(options?: { signer?: unknown });
  }
}

declare module 'jsonld-signatures' {
  const signatures: {
    verify(document: unknown, options: Record<string, unknown>): Promise<{ verified: boolean }>;
    purposes: { AssertionProofPurpose: new (options: { controller: unknown }) => unknown };
  };
  export default signatures;
}

declare module 'jsonld' {
  const jsonld: { expand(document: unknown, options: Record<string, unknown>): Promise<Record<string, unknown>[]> };
  export default jsonld;
}
