import { expandSchedule } from '../../calendar/ics/expand.ts';
import { readCalendar } from '../../calendar/ics/read.ts';
import { CalendarError } from '../../calendar/ics/schedule.ts';
import type { CalendarJob } from '../calendar-jobs.ts';
import type { JobEvent } from '../worker-job.ts';

const tell = (event: JobEvent): void => postMessage(event);

addEventListener('message', ({ data }: MessageEvent<CalendarJob>) => {
  try {
    const onProgress = (progress: number) => tell({ progress });
    tell({
      result:
        data.job === 'read' ? readCalendar(data.bytes, { ...data.options, onProgress }) : expandSchedule(...data.args),
    });
  } catch (error) {
    if (!(error instanceof CalendarError)) throw error;
    tell({ errorCode: error.code });
  }
});
