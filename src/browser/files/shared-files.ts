import { deviceValue } from '../device-value.ts';

/** What another app has shared, until the person chooses who gets it. */
export const sharedFiles = deviceValue<File[]>('shared-files');

/** Any site can post here too, so this only puts the files aside, and sending them takes a tap. */
export async function receiveShare(request: Request): Promise<Response> {
  try {
    await sharedFiles.clear();
    const parts = [...(await request.formData()).values()];
    await sharedFiles.write(parts.filter((part): part is File => part instanceof File && part.name !== ''));
    return Response.redirect(request.url, 303);
  } catch {
    return Response.redirect(new URL('?failed', request.url), 303);
  }
}
