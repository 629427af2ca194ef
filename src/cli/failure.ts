/** A failure that the person can act on. It is printed as one line, with no stack trace. */
export class CommandFailure extends Error {
  readonly code: string;
  readonly exitCode: number;

  constructor(code: string, message: string, exitCode = 1) {
    super(message);
    this.code = code;
    this.exitCode = exitCode;
  }
}

export const misuse = (message: string): CommandFailure => new CommandFailure('usage', message, 2);
