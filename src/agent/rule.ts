import type { EnvelopeType } from '../protocol/envelope.ts';
import type { Kind, Message, MessageOf } from '../protocol/messages.ts';
import type { Scope } from '../protocol/scopes.ts';
import type { Link } from './links/link.ts';
import type { LogDetail } from './log.ts';
import type { RefusalCode } from './refusal.ts';
import type { Step } from './step.ts';

/** 0: the agent answers. 1: the person sends. 2: the agent acts, and it can be undone. 3: the person approves. */
export type Level = 0 | 1 | 2 | 3;

export interface Incoming<M> {
  step: Step;
  link: Link;
  message: M;
  /** The hub has already answered this query with the busy sheet. */
  served: boolean;
}

/** `stale` is a message that a newer one has overtaken. A handler that refuses must have changed nothing. */
export type Outcome = 'stale' | { refused: RefusalCode } | { notable?: boolean; detail?: LogDetail };

/** Everything that the agent knows about one kind of message. */
export interface Rule<M extends Message = Message> {
  level(message: M): Level;
  envelope: EnvelopeType;
  /** What the receiver must have allowed. */
  scope?: Scope;
  /** Whether it is taken even without the scope, as an answer to something that the receiver began. */
  isExempt?(incoming: Incoming<M>): Promise<boolean>;
  /** It is taken on a link that is not active yet. */
  beforeAccept?: boolean;
  /** It stays out of the activity log. */
  unlogged?: boolean;
  /** The draft has nothing like it, so a plain link does not send it. */
  sealedOnly?: boolean;
  /** Only the newest one need be sent. */
  replacesEarlier?: boolean;
  receive(incoming: Incoming<M>): Promise<Outcome>;
  /** Tells the sender of a refusal, where the kind has its own way to. */
  refuse?(incoming: Incoming<M>, code: RefusalCode): Promise<void>;
}

export type Rules<K extends Kind> = { [Name in K]: Rule<MessageOf<Name>> };

export const always = (level: Level) => (): Level => level;
