export type StorageFailureCode = 'storage-unavailable' | 'storage-full' | 'keys-unreadable';

export class StorageFailure extends Error {
  readonly code: StorageFailureCode;

  constructor(code: StorageFailureCode, cause?: unknown) {
    super(code, { cause });
    this.code = code;
  }
}
