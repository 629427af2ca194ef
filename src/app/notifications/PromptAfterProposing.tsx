import { agent } from '../state/agent.ts';
import { useLive } from '../state/use-live.ts';
import NotificationPrompt from './NotificationPrompt.tsx';

export default function PromptAfterProposing({ meetingId }: { meetingId: string }) {
  const meeting = useLive(() => agent.meeting(meetingId), meetingId).data;
  return (
    meeting?.proposal?.by === 'me' && (
      <NotificationPrompt waitingFor={meeting.group ? undefined : meeting.with[0]?.name} />
    )
  );
}
