export const SCOPES = ['availability', 'meeting', 'files', 'arrival'] as const;
export type Scope = (typeof SCOPES)[number];

/** The scopes that every list names, in their usual order. Names that we do not know drop out. */
export const commonScopes = (...lists: (readonly string[])[]): Scope[] =>
  SCOPES.filter((scope) => lists.every((list) => list.includes(scope)));
