import type * as z from 'zod/mini';
import type { Level } from '../rule.ts';
import type { Step } from '../step.ts';
import type { Conversation, PublicMessage, Role } from './conversation.ts';

export interface Heard<M> {
  step: Step;
  conversation: Conversation;
  message: M;
}

/** Everything that the agent knows about one kind of message in a conversation. */
export interface PublicRule<M extends PublicMessage = PublicMessage> {
  schema: z.ZodMiniType<M>;
  from: Role | 'both';
  level(message: M): Level;
  /** From a shop, it is worth a notification, if the customer opened the conversation to those. */
  wakes?: boolean;
  /** A handler that refuses must have changed nothing. */
  receive(heard: Heard<M>): Promise<{ refused: string } | undefined | void>;
}

/** What a conversation is about. It takes no kind of message from another topic. */
export interface Topic {
  rules: PublicRule[];
  /** The shop has refused one of the customer's messages. */
  refused?(step: Step, conversation: Conversation, code: string): Promise<void>;
  /** Runs in each exchange with the hub, while there is any conversation. */
  tend?(step: Step): Promise<void>;
  /** Runs just before a conversation is deleted. */
  forget?(step: Step, conversation: Conversation): Promise<void>;
}
