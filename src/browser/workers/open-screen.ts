import type { OpenRequest } from '../notifications/tray.ts';

declare const self: ServiceWorkerGlobalScope;

/** An open page changes its screen itself, since loading it anew would interrupt a transfer. */
export async function openScreen(request: OpenRequest): Promise<void> {
  const [page] = await self.clients.matchAll({ type: 'window' });
  page?.postMessage(request);
  await (page ? page.focus() : self.clients.openWindow(request.open));
}
