import { create } from 'qrcode';
import { useEffect, useMemo } from 'react';
import { keepScreenAwake } from '../../browser/platform.ts';

const QUIET_ZONE = 4;

/** Black on white in both themes, since many scanners cannot read it the other way round. */
export function QrCode({ text, label }: { text: string; label: string }) {
  useEffect(() => keepScreenAwake(), []);
  const { size, path } = useMemo(() => {
    const { modules } = create(text, { errorCorrectionLevel: 'M' });
    const square = (index: number) => `M${index % modules.size} ${Math.floor(index / modules.size)}h1v1h-1z`;
    return {
      size: modules.size,
      path: [...modules.data].map((isDark, index) => (isDark ? square(index) : '')).join(''),
    };
  }, [text]);
  const side = size + 2 * QUIET_ZONE;
  return (
    <svg className="qr-code" role="img" aria-label={label} viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}>
      <path d={path} shapeRendering="crispEdges" />
    </svg>
  );
}
