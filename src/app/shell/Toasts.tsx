import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { useApp } from '../state/app-state.ts';
import { useWords } from '../state/words.ts';
import { IconButton } from '../ui/Button.tsx';
import { shellWords } from './words.ts';

const SHOWN_FOR = { info: 3000, problem: 12_000 };

const hide = (): void => useApp.setState({ toast: undefined });

function Toast() {
  const t = useWords(shellWords);
  const toast = useApp((state) => state.toast);
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!toast) return undefined;
    // As a popover it is not cut off by a dialog's edges.
    const element = layer.current;
    element?.showPopover?.();
    const timer = setTimeout(hide, SHOWN_FOR[toast.tone]);
    return () => {
      clearTimeout(timer);
      element?.hidePopover?.();
    };
  }, [toast]);
  return (
    <div role={toast?.tone === 'problem' ? 'alert' : 'status'}>
      {toast && (
        <div ref={layer} popover="manual" className="toast">
          <p key={toast.key}>{toast.text}</p>
          <IconButton icon={X} label={t.dismiss} onClick={hide} />
        </div>
      )}
    </div>
  );
}

function Announcement() {
  const announcement = useApp((state) => state.announcement);
  useEffect(() => {
    // Or someone reading through the page would come upon it later.
    const timer = setTimeout(() => useApp.setState({ announcement: undefined }), SHOWN_FOR.info);
    return () => clearTimeout(timer);
  }, [announcement]);
  return (
    <p className="unseen" aria-live="polite">
      {announcement && <span key={announcement.key}>{announcement.text}</span>}
    </p>
  );
}

export function Toasts() {
  const dialog = useApp((state) => state.dialog);
  const messages = (
    <>
      <Toast />
      <Announcement />
    </>
  );
  // Whatever is outside an open dialog can be neither heard nor tapped.
  return dialog ? createPortal(messages, dialog) : messages;
}
