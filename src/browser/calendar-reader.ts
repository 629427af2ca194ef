import type { CalendarReader } from '../agent/ports.ts';
import { CalendarError, type CalendarErrorCode } from '../calendar/ics/schedule.ts';
import type { CalendarJob } from './calendar-jobs.ts';
import { runJob } from './worker-job.ts';

function inWorker<T>(job: CalendarJob, onProgress?: (fraction: number) => void, signal?: AbortSignal): Promise<T> {
  const worker = new Worker(new URL('./workers/calendar-worker.ts', import.meta.url), { type: 'module' });
  const transfer = job.job === 'read' ? [job.bytes.buffer] : [];
  return runJob(worker, job, {
    transfer,
    onProgress,
    signal,
    errorFor: (code: CalendarErrorCode) => new CalendarError(code),
  });
}

export const workerCalendarReader: CalendarReader = {
  read: (bytes, { onProgress, ...options }, signal) => inWorker({ job: 'read', bytes, options }, onProgress, signal),
  expand: (...args) => inWorker({ job: 'expand', args }),
};
