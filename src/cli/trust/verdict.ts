export interface Verdict {
  kind: string;
  valid: boolean;
  /** `ok`, or a code for what is wrong. */
  reason: string;
  /** The same for people. */
  why?: string;
  /** The `did:key` that signed, where there is one and the signature holds. */
  signer?: string;
  /** The name of the chosen anchor that stands behind the signer. */
  anchor?: string;
  notes?: string[];
}
