import * as z from 'zod/mini';
import { API_PATH } from '../device-http.ts';
import { webUrl } from '../ru-profile.ts';
import { agentPath } from './directory-api.ts';

/** A device `POST`s a photo's address here, and its hub fetches the bytes. */
export const PHOTO_PATH = `${API_PATH}/photo`;
export const photoRequestSchema = z.object({ url: webUrl });

/** An agent `PUT`s the SHA-256s of all its photos here, and then each one that is missing below it, by that hash. */
export const albumPath = (name: string): string => `${agentPath(name)}/photos`;

export const PHOTO_LIMITS = { bytes: 5 * 1024 ** 2, perAgent: 2000, bytesPerAgent: 1024 ** 3 } as const;

export const albumSchema = z.object({
  photos: z.array(z.string().check(z.regex(/^[\da-f]{64}$/))).check(z.maxLength(PHOTO_LIMITS.perAgent)),
});

const SIGNATURES = { 'image/jpeg': /^\xff\xd8\xff/, 'image/png': /^\x89PNG/, 'image/webp': /^RIFF.{4}WEBP/s };

/** Told from the bytes and never from a name or a header. None of these can hold a script, as SVG can. */
export function photoTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}
