export type JobEvent = { progress: number } | { result: unknown } | { errorCode: string };

interface JobOptions {
  /** Turns the code of an expected failure back into its error. */
  errorFor: (code: never) => Error;
  transfer?: Transferable[];
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** A worker for each job, since ending the worker is what cancels the job and frees its memory. */
export function runJob<T>(
  worker: Worker,
  job: unknown,
  { errorFor, transfer = [], onProgress, signal }: JobOptions,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    signal?.throwIfAborted();
    worker.addEventListener('message', ({ data }: MessageEvent<JobEvent>) => {
      if ('progress' in data) onProgress?.(data.progress);
      else if ('result' in data) resolve(data.result as T);
      else reject(errorFor(data.errorCode as never));
    });
    worker.addEventListener('error', ({ message }) => reject(new Error(message)));
    signal?.addEventListener('abort', () => reject(signal.reason));
    worker.postMessage(job, transfer);
  }).finally(() => worker.terminate());
}
