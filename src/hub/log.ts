import { destination, pino, stdTimeFunctions, type DestinationStream, type Logger } from 'pino';

/** The only fields that may hold text, and only one word of the code's own. */
const WORDED = new Set(['version', 'signal', 'code', 'syscall', 'type', 'work']);
const MAX_CAUSES = 3;

const harmless = ([name, value]: [string, unknown]): boolean =>
  typeof value === 'string'
    ? WORDED.has(name) && /^([a-z_\d-]{1,40}\.?|\d+\.\d+\.\d+)$/i.test(value)
    : typeof value === 'number' || typeof value === 'boolean';

const onlyHarmless = (fields: object) => Object.fromEntries(Object.entries(fields).filter(harmless));

/** An error's message and fields quote whatever failed: a host, a path with an address in it, a piece of a body. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code, syscall, message, stack = '', cause } = error as NodeJS.ErrnoException;
  const lines = stack.split('\n').slice(message.split('\n').length);
  return {
    ...onlyHarmless({ type: error.name, code, syscall }),
    at: lines.flatMap((line) => /^ {4}at .*?([\w.-]+:\d+:\d+)\)?$/.exec(line)?.[1] ?? []),
    cause: cause !== undefined && depth < MAX_CAUSES ? describeError(cause, depth + 1) : undefined,
  };
}

/** JSON lines. What is not known to be harmless is left out, so that a careless call cannot leak. */
export const createLog = (level: string, stream: DestinationStream = destination(2)): Logger =>
  pino(
    {
      level,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      serializers: { err: describeError },
      formatters: {
        level: (label) => ({ level: label }),
        log: (fields) => ({ ...onlyHarmless(fields), err: fields.err }),
      },
      hooks: {
        // Given no message, pino would take the error's.
        logMethod(args, write) {
          const [first, message = 'failed'] = args;
          if (typeof first === 'string') write.call(this, first);
          else write.call(this, first, message);
        },
      },
    },
    stream,
  );

/** Node and the libraries would print these whole. */
export function logStrayErrors(log: Logger): void {
  console.error = (...printed: unknown[]) =>
    log.error({ err: printed.find((value) => value instanceof Error) }, 'a library reported an error');
  process.on('uncaughtException', (error) => {
    log.fatal({ err: error }, 'the hub crashed');
    process.exit(1);
  });
}
