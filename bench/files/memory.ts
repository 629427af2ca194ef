import { readdirSync, readFileSync } from 'node:fs';

/** Empty for a process that has just ended. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

function threadsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
}

function familyOf(pid: number): number[] {
  const children = threadsOf(pid).flatMap((task) => readProc(`${pid}/task/${task}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.map(Number).flatMap(familyOf)];
}

/**
 * In MB, over a process and all its descendants: resident anonymous and shared memory. Mapped files are left out,
 * since they are the program's code. A page that two of the processes share counts twice.
 */
export function memoryOf(pid: number): number {
  const sizes = familyOf(pid).flatMap((each) => [
    ...readProc(`${each}/status`).matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm),
  ]);
  return sizes.reduce((sum, [, kilobytes]) => sum + Number(kilobytes), 0) / 1024;
}

/** Takes the present use as idle, and samples until the returned function is called. */
export function watchMemory(pid: () => number, every = 250) {
  const idle = memoryOf(pid());
  let peak = idle;
  const timer = setInterval(() => (peak = Math.max(peak, memoryOf(pid()))), every);
  return () => {
    clearInterval(timer);
    return { idle: Math.round(idle), peak: Math.round(peak), above: Math.round(peak - idle) };
  };
}
