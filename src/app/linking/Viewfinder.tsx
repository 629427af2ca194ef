import { SwitchCamera } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from 'react';
import type { Camera } from '../../browser/scanner.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Note } from '../ui/Note.tsx';
import { loadScanner } from './load-scanner.ts';
import './viewfinder.css';
import { linkWords } from './words.ts';

function watchVisibility(onChange: () => void): () => void {
  document.addEventListener('visibilitychange', onChange);
  return () => document.removeEventListener('visibilitychange', onChange);
}

/** A phone gives its camera to one stream at a time, so each start waits for the stop before it. */
let lastStop: Promise<unknown> = Promise.resolve();

export function Viewfinder({ onText }: { onText: (text: string) => void }) {
  const t = useWords(linkWords);
  const frame = useRef<HTMLDivElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const [lenses, setLenses] = useState<string[]>([]);
  const [camera, setCamera] = useState<Camera | 'cameraRefused' | 'noScanner'>();
  // A stream does not come back to life after the app has been in the background.
  const isHidden = useSyncExternalStore(watchVisibility, () => document.hidden);
  const take = useEffectEvent(onText);

  useEffect(() => {
    const element = host.current;
    if (isHidden || !element) return undefined;
    let isWanted = true;
    const starting = lastStop.then(loadScanner).then(async (scanner) => {
      if (!scanner) return 'noScanner' as const;
      if (!isWanted) return undefined;
      return scanner.startCamera(element, lenses, (text) => take(text)).catch(() => 'cameraRefused' as const);
    });
    void starting.then(setCamera);
    return () => {
      isWanted = false;
      lastStop = starting
        .then((started) => (typeof started === 'object' ? started.stop() : undefined))
        .catch(() => undefined);
    };
  }, [isHidden, lenses]);

  useEffect(() => {
    const [outer, inner] = [frame.current, stage.current];
    if (!outer || !inner) return undefined;
    const observer = new ResizeObserver(() => {
      inner.style.scale = String(
        outer.clientWidth / (Math.min(inner.clientWidth, inner.clientHeight) || inner.clientWidth),
      );
    });
    for (const element of [outer, inner]) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const [problem, otherLenses = []] = typeof camera === 'string' ? [t[camera]] : [undefined, camera?.otherLenses];
  return (
    <>
      <div ref={frame} className={problem ? 'unseen' : 'viewfinder'} aria-hidden>
        <div ref={stage} className="viewfinder-stage">
          <div ref={host} id="camera" />
        </div>
      </div>
      {problem ? <Note tone="warning">{problem}</Note> : <p className="centered muted">{t.pointCamera}</p>}
      {otherLenses.length > 0 && (
        <Button icon={SwitchCamera} onClick={() => setLenses(otherLenses)}>
          {t.switchLens}
        </Button>
      )}
    </>
  );
}
