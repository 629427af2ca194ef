/** Why a search was not fully by meaning. */
export const NOTICES = {
  noModel: 'Only the words were matched: this hub has no embedding model.',
  loading: 'Only the words were matched: the embedding model is still loading.',
  failed: 'Only the words were matched: the embedding model failed. The cause is in the hub’s log.',
  language: 'Only the words were matched: the hub’s embedding model does not know this language.',
  embedding: 'Some listings are new, and so far only their words can be matched.',
  noListings: 'This hub has no listings.',
  peer: 'A peer hub matched only the words.',
} as const;

/** For the log, which keeps no error's own message. */
export const MODEL_FAILURES = {
  runtime: 'search is by words only: @huggingface/transformers did not load; install it, or set search.runtime',
  model:
    'search is by words only: search.model is neither a folder with an ONNX model nor one that could be downloaded',
  vectors: 'search is by words only: embedding failed, or search/vectors.db cannot be written; it is safe to delete',
} as const;

export type ModelFailure = keyof typeof MODEL_FAILURES;
