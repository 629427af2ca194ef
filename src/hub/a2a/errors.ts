const CODES = {
  PARSE_ERROR: -32700,
  INVALID_REQUEST: -32600,
  METHOD_NOT_FOUND: -32601,
  INVALID_PARAMS: -32602,
  INTERNAL_ERROR: -32603,
  TASK_NOT_FOUND: -32001,
  TASK_NOT_CANCELABLE: -32002,
  UNSUPPORTED_OPERATION: -32004,
  CONTENT_TYPE_NOT_SUPPORTED: -32005,
  VERSION_NOT_SUPPORTED: -32009,
} as const;

export class A2aError extends Error {
  readonly reason: keyof typeof CODES;

  constructor(reason: keyof typeof CODES, message: string) {
    super(message);
    this.reason = reason;
  }

  toJSON() {
    const info = {
      '@type': 'type.googleapis.com/google.rpc.ErrorInfo',
      reason: this.reason,
      domain: 'a2a-protocol.org',
    };
    return { code: CODES[this.reason], message: this.message, data: [info] };
  }
}
