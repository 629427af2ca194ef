import { dealTopic } from '../deals/topic.ts';
import type { TopicName } from './conversation.ts';
import { offerTopic } from './offers.ts';
import type { Topic } from './topic.ts';

export const topics: Record<TopicName, Topic> = { offer: offerTopic, deal: dealTopic };
