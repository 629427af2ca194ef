import { expect, test } from 'vitest';
import { memoryStore } from '../../../test/support/memory.ts';
import type { Ports } from '../ports.ts';
import { createRuntime } from '../runtime.ts';
import { conversations, type Conversation } from './conversation.ts';
import { makeRoom } from './forgetting.ts';

test('a full shop finds a conversation to forget behind any number that deals need', async () => {
  const some: Partial<Ports> = { store: memoryStore(), lock: (work) => work(), now: () => 1000 };
  const runtime = createRuntime(some as Ports, () => undefined);
  const size = 151;
  await runtime.step('agent', async (step) => {
    for (let index = 1; index <= size; index++) {
      await makeRoom(step, size);
      const keepUntil = index < size ? 2000 : undefined;
      step.put(conversations, {
        id: `cv_${index}`,
        role: 'shop',
        topic: 'offer',
        forgetAt: 2000 + index,
        keepUntil,
      } as Conversation);
    }
  });

  expect(await runtime.step('agent', (step) => makeRoom(step, size))).toBe(true);
  expect(await runtime.view((view) => view.get(conversations, `cv_${size}`))).toBeUndefined();
  expect(await runtime.step('agent', (step) => makeRoom(step, size))).toBe(false);
});
