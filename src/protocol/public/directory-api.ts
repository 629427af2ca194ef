import * as z from 'zod/mini';
import { multibaseOf } from '../data-integrity.ts';
import { API_PATH } from '../device-http.ts';
import * as field from '../fields.ts';
import { didDocumentSchema } from './did-document.ts';
import { jsonObject, pageSchema } from './directory-page.ts';
import { encodeHandle, hubUrlOf, type Handle } from './handle.ts';

/** `PUT` a `Publication` to claim or update. `GET` gives the `Entry` of an agent on that very hub. */
export const agentPath = (name: string): string => `${API_PATH}/agents/${name}`;
/** `POST` a `Reference`. */
export const referencesPath = (name: string): string => `${agentPath(name)}/references`;
/** `GET` a `Resolution`, for a handle on any hub. */
export const resolvePath = (handle: Handle): string => `${API_PATH}/resolve/${encodeHandle(handle)}`;
/** `GET` an `AgentView`, for a handle on any hub. */
export const viewPath = (handle: Handle): string => `${API_PATH}/pages/${encodeHandle(handle)}`;
/** `PUT` and `GET` an issuer's status list. */
export const statusPath = (issuerKey: string): string => `${API_PATH}/status/${multibaseOf(issuerKey)}`;
/** Below it are `did.json`, `.well-known/agent-card.json` and the page's files. */
export const publicFolderUrl = (handle: Handle): string => `${hubUrlOf(handle)}/agents/${handle.name}/`;

export const DIRECTORY_REFUSALS = {
  'bad-handle': 'A handle looks like name#hub.example. In a URL, write the # as %23.',
  'unknown-handle': 'No public agent has this handle.',
  'handle-not-allowed': "The hub's operator has not given this handle to this key or claim code.",
  'handle-taken': 'Another key holds this handle.',
  'bad-page': "The page is not this handle's, or its signature does not match.",
  'old-version': 'The hub already has a later version.',
  'directory-unreachable': "The agent's hub did not answer.",
} as const;

export const publicationSchema = z.object({ page: pageSchema, claimCode: z.optional(z.string()) });
export type Publication = z.output<typeof publicationSchema>;

export const MAX_REFERENCES = 32;
export const MAX_RECEIPTS = 3;
export const MAX_BUYERS_CREDENTIALS = 4;

/** One buyer's word on its completed deals, with the credentials that say who that buyer is. */
export const referenceSchema = z.object({
  receipts: z.array(jsonObject).check(z.minLength(1), z.maxLength(MAX_RECEIPTS)),
  credentials: z.array(jsonObject).check(z.maxLength(MAX_BUYERS_CREDENTIALS)),
});
export type Reference = z.output<typeof referenceSchema>;

export const entrySchema = z.object({
  page: pageSchema,
  /** Left by others, and so outside the agent's signature. */
  references: z.array(referenceSchema).check(z.maxLength(MAX_REFERENCES)),
});
export type Entry = z.output<typeof entrySchema>;

/** Trusted by its key alone. `did` is needed only if it signs under another name than its `did:key`. */
export const anchorSchema = z.strictObject({
  name: field.name,
  key: field.signingKey,
  did: z.optional(z.string().check(z.maxLength(300))),
  authority: z.optional(z.number().check(z.gt(0), z.lte(1))),
});
export type Anchor = z.output<typeof anchorSchema>;

const heldListSchema = z.object({ url: z.string(), credential: jsonObject, fetchedAt: field.timeText });
export type HeldList = z.output<typeof heldListSchema>;

/** All that a phone needs to check and score an agent by itself, with `assess` in `src/trust`. */
export const agentViewSchema = z.extend(entrySchema, {
  statusLists: z.array(heldListSchema),
  /** Those that the answering hub's operator chose. */
  anchors: z.array(anchorSchema),
  fetchedAt: field.timeText,
});
export type AgentView = z.output<typeof agentViewSchema>;

/** Only `document` is signed. The rest repeats it, for callers who trust their hub. */
export const resolutionSchema = z.object({
  handle: z.string(),
  did: z.string(),
  route_mode: z.string(),
  endpoint: z.string(),
  document: didDocumentSchema,
  fetchedAt: field.timeText,
  expiresAt: field.timeText,
});
export type Resolution = z.output<typeof resolutionSchema>;
