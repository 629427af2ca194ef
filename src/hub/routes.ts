import { Hono } from 'hono';
import { appFiles, securityHeaders } from './app-files.ts';
import { feedRoutes } from './feeds/routes.ts';
import { fileRoutes } from './files/routes.ts';
import { guestRoutes } from './guests/routes.ts';
import { handOverRoutes } from './hand-over/routes.ts';
import { healthRoutes } from './health.ts';
import { photoRoutes } from './shops/photo-routes.ts';
import type { HubOptions } from './options.ts';
import type { Services } from './services.ts';

/** Everything that the hub answers over HTTP. */
export function hubRoutes(services: Services, options: HubOptions): Hono {
  const { url, http, authenticate, allowances, addresses, isHome, shelf, handOvers } = services;
  const { albums, directory, guestLinks, search, shopCards, a2a } = services;
  const { now, log } = options;
  const app = new Hono()
    // First, because its answers are no pages, and a page's headers would cost as much as the rest of a message.
    .route('/', a2a.rpcRoutes)
    .use(securityHeaders)
    // Not bounded by `storedMegabytes`: a balancer would drop the hub, and nobody could collect mail to make room.
    .route('/', healthRoutes({ url, pushSubject: options.pushSubject, records: options.storage.records, now, log }))
    .route('/', feedRoutes({ authenticate, http, allowances, log }))
    .route('/', fileRoutes({ isHome, authenticate, addresses, shelf, http, now, log }))
    .route('/', handOverRoutes(handOvers, authenticate, log))
    .route('/', photoRoutes({ url, albums, directory, authenticate, http, now, log }))
    .route('/', directory.routes)
    .route('/', guestRoutes(guestLinks, log))
    .route('/', search.routes)
    .route('/', shopCards)
    .route('/', a2a.cardRoutes);
  if (options.appFolder) app.route('/', appFiles(options.appFolder));
  return app;
}
