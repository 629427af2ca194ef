/** The manifest's `share_target`, which the service worker answers. */
export const SHARE_TARGET = {
  action: '/share',
  method: 'POST' as const,
  enctype: 'multipart/form-data',
  params: { files: [{ name: 'files', accept: ['*/*'] }] },
};
