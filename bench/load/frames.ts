import { create } from 'qrcode';

/** A code as a camera might see it. Lengths are in the frame's pixels, and angles in radians. */
export interface Frame {
  trouble: (typeof TROUBLES)[number];
  text: string;
  modules: number[];
  moduleSize: number;
  turn: number;
  /** How far it leans away from the camera, and about which axis. */
  tilt: number;
  tiltAxis: number;
  blur: number;
  noise: number;
  glare: number;
  /** Four numbers from 0 to 1, which place the code and the glare. */
  places: number[];
  seed: number;
}

export const TROUBLES = ['small', 'tilted', 'blurred', 'noisy', 'glaring', 'inverted'] as const;

/** Every frame has a little of each trouble, and a lot of one. */
export function framesFrom(seed: number, count: number, textOf: (random: () => number) => string): Frame[] {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const between = (low: number, high: number) => low + (high - low) * random();
  return Array.from({ length: count }, (_, index) => {
    const [trouble = 'small', text] = [TROUBLES[index % TROUBLES.length], textOf(random)];
    const moduleSize = trouble === 'small' ? between(2.5, 4) : between(6, 9);
    return {
      trouble,
      text,
      modules: [...create(text, { errorCorrectionLevel: 'M' }).modules.data],
      moduleSize,
      turn: between(-0.25, 0.25),
      tilt: trouble === 'tilted' ? between(0.4, 0.7) : between(0, 0.12),
      tiltAxis: between(0, 2 * Math.PI),
      blur: trouble === 'blurred' ? moduleSize * between(0.24, 0.35) : between(0.4, 0.8),
      noise: trouble === 'noisy' ? between(12, 24) : between(1, 4),
      glare: trouble === 'glaring' ? between(0.6, 0.85) : between(0, 0.15),
      places: [random(), random(), random(), random()],
      seed: state,
    };
  });
}

/** Runs in the page, so it can use nothing from outside itself. */
export function drawFrame(canvas: HTMLCanvasElement, frame: Frame): void {
  const { width, height } = canvas;
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const count = Math.sqrt(frame.modules.length);
  const side = count * frame.moduleSize;
  const [a = 0, b = 0, c = 0, d = 0] = frame.places.map((place) => place - 0.5);
  const [centreX, centreY] = [width / 2 + a * 100, height / 2 + b * 60];
  const rotated = (x: number, y: number, by: number) =>
    [x * Math.cos(by) - y * Math.sin(by), x * Math.sin(by) + y * Math.cos(by)] as const;
  function square(path: Path2D, left: number, top: number, size: number): Path2D {
    [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ].forEach(([right = 0, down = 0], corner) => {
      const onPaper = (at: number) => (at - count / 2) * frame.moduleSize;
      const [x, y] = rotated(onPaper(left + right * size), onPaper(top + down * size), frame.tiltAxis);
      // A lens with a 65° view.
      const nearness = 1 / (1 + (x * Math.sin(frame.tilt)) / (0.8 * width));
      const [seenX, seenY] = rotated(x * Math.cos(frame.tilt) * nearness, y * nearness, frame.turn - frame.tiltAxis);
      path[corner === 0 ? 'moveTo' : 'lineTo'](centreX + seenX, centreY + seenY);
    });
    return path;
  }
  const [paper, ink] = frame.trouble === 'inverted' ? ['#222', '#ddd'] : ['#ddd', '#222'];
  const code = new Path2D();
  frame.modules.forEach((isDark, at) => isDark && square(code, at % count, Math.floor(at / count), 1));
  const glare = context.createRadialGradient(0, 0, 0, 0, 0, 0.6 * side);
  glare.addColorStop(0, `rgb(255 255 255 / ${frame.glare})`);
  glare.addColorStop(1, 'rgb(255 255 255 / 0)');

  context.reset();
  context.fillStyle = '#666';
  context.fillRect(0, 0, width, height);
  context.fillStyle = paper;
  context.fill(square(new Path2D(), -4, -4, count + 8));
  context.fillStyle = ink;
  context.fill(code);
  context.filter = `blur(${frame.blur}px)`;
  context.drawImage(canvas, 0, 0);
  context.filter = 'none';
  context.translate(centreX + c * side, centreY + d * side);
  context.fillStyle = glare;
  context.fillRect(-side, -side, 2 * side, 2 * side);

  const image = context.getImageData(0, 0, width, height);
  const { data } = image;
  for (let at = 0, state = frame.seed; at < data.length; at += 4) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    // The sum of two bytes is near enough to a bell curve, with a deviation of 104.
    const grain = (((state >>> 24) + ((state >>> 16) & 255) - 255) / 104) * frame.noise;
    data[at] = data[at + 1] = data[at + 2] = (data[at] ?? 0) + grain;
  }
  context.putImageData(image, 0, 0);
}
