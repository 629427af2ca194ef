import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { GUEST_PAGE } from '../protocol/guests/link.ts';

const SELF = ["'self'"];
const NONE = ["'none'"];

export const securityHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    // The QR decoder is WebAssembly. This allows compiling it, and not `eval`.
    scriptSrc: [...SELF, "'wasm-unsafe-eval'"],
    styleSrc: SELF,
    imgSrc: [...SELF, 'blob:'],
    connectSrc: SELF,
    workerSrc: SELF,
    manifestSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
  permissionsPolicy: { camera: ['self'], microphone: [], geolocation: [] },
  // Without `includeSubDomains`, which would bind the operator's other sites.
  strictTransportSecurity: 'max-age=31536000',
  xFrameOptions: 'DENY',
});

/** The built app. Any path that is not a file is one of its screens. */
export function appFiles(root: string): Hono {
  const page = serveStatic({ root, path: 'index.html', precompressed: true });
  return new Hono()
    .get('*', async (c, next) => {
      await next();
      const isHashed = c.res.ok && c.req.path.startsWith('/assets/');
      c.header('Cache-Control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
    })
    .get('*', serveStatic({ root, precompressed: true }))
    .get(`${GUEST_PAGE}/*`, serveStatic({ root, path: 'guest.html', precompressed: true }))
    .get('*', (c, next) => (/^\/(api|assets)\/|\.\w+$/.test(c.req.path) ? next() : page(c, next)));
}
