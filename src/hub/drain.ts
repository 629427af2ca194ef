import type { Server } from 'node:http';

/** Waits, for `grace` at most, until a server that has stopped listening has answered the requests under way. */
export async function drain(server: Server, closed: Promise<unknown>, grace: number): Promise<void> {
  // A connection would otherwise be kept alive after its answer.
  const closer = setInterval(() => server.closeIdleConnections(), 20);
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([closed, new Promise((resolve) => (timer = setTimeout(resolve, grace)))]);
  clearInterval(closer);
  clearTimeout(timer);
}
