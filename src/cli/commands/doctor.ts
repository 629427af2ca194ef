import { originOf, ORIGIN_HINT } from '../arguments.ts';
import { examine } from '../doctor/examine.ts';
import { misuse } from '../failure.ts';
import type { Report } from '../output.ts';

export async function doctor(address: string): Promise<Report> {
  const origin = originOf(address.includes('://') ? address : `https://${address}`);
  if (!origin) throw misuse(ORIGIN_HINT);
  const checks = await examine(new URL(origin));
  const isWell = checks.every(({ status }) => status !== 'failed');
  if (!isWell) process.exitCode = 1;
  const lines = checks.flatMap(({ name, status, message, fix }) => [
    `${status.padEnd(9)}${name.padEnd(11)}${message}`,
    ...(fix ? [`${' '.repeat(20)}Fix: ${fix}`] : []),
  ]);
  return {
    json: { ok: isWell, checks },
    lines: [...lines, '', isWell ? 'Nothing failed.' : 'This hub is not ready for phones.'],
  };
}
