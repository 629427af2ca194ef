import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';
import { startLine, type Direction } from '../../e2e/support/line.ts';
import { startLocalServer } from '../../test/support/local-server.ts';

/** The seconds that one unencrypted HTTP request takes to move the file, with nothing stored at the other end. */
export async function plainTransfer(path: string, direction: Direction, bitsPerSecond: number): Promise<number> {
  const server = await startLocalServer((incoming, response) => {
    if (direction === 'down') createReadStream(path).pipe(response);
    else incoming.resume().on('end', () => response.end());
  });
  const line = await startLine(Number(new URL(server.url).port), bitsPerSecond);
  const began = performance.now();
  const outgoing = request(line.url, { method: direction === 'up' ? 'PUT' : 'GET' });
  if (direction === 'up') createReadStream(path).pipe(outgoing);
  else outgoing.end();
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  await finished(response.resume());
  const seconds = (performance.now() - began) / 1000;
  await server.close();
  return seconds;
}
