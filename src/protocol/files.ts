import * as z from 'zod/mini';
import { API_PATH } from './device-http.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import * as field from './fields.ts';

/** The sender's own files lie below this, at `ADDRESS/FILE`. */
export const FILES_PATH = `${API_PATH}/files`;
/** Takes a recipient's request and carries it to the sender's address. */
export const PEER_FILES_PATH = `${API_PATH}/peer-files`;
/** Below an address's URL. */
export const ADDRESS_FILES = 'files';

export const fileId = field.address;
export const fileSize = z.int().check(z.gte(0), z.lte(MAX_FILE_BYTES));

export const uploadRequestSchema = z.object({ size: fileSize });
/** `stored` lists the chunks that the hub already has. */
export const uploadStateSchema = z.object({ expires: z.int(), stored: z.array(z.int()) });

/** `sig` is by the link's peer, over the other fields and the address. */
export const fileRequestSchema = z.object({
  fileId,
  /** A chunk to read, or "release" to delete the file. */
  part: z.union([z.int().check(z.gte(0)), z.literal('release')]),
  at: z.int(),
  sig: field.signature,
});

export const peerFileRequestSchema = z.object({ url: field.addressUrl, request: fileRequestSchema });

export type FileRequest = z.output<typeof fileRequestSchema>;
export type UploadState = z.output<typeof uploadStateSchema>;
