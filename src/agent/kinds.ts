import type { Kind, Message } from '../protocol/messages.ts';
import { arrivalRules } from './arrival/rules.ts';
import { availabilityRules } from './availability/rules.ts';
import { fileRules } from './files/rules.ts';
import { groupRules } from './groups/rules.ts';
import { linkRules } from './links/rules.ts';
import { meetingRules } from './meetings/rules.ts';
import { movingRules } from './moving/rules.ts';
import { outboxRules } from './outbox/rules.ts';
import type { Rule, Rules } from './rule.ts';

const rules: Rules<Kind> = {
  ...linkRules,
  ...movingRules,
  ...availabilityRules,
  ...meetingRules,
  ...groupRules,
  ...fileRules,
  ...arrivalRules,
  ...outboxRules,
};

export const ruleFor = (message: Message): Rule => rules[message.kind];
