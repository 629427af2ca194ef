import { createHash } from 'node:crypto';
import { jetstreamManager, JetStreamApiCodes, StorageType, type StreamConfig } from '@nats-io/jetstream';
import { Kvm, type KV } from '@nats-io/kv';
import { Objm } from '@nats-io/obj';
import { nanos, type NatsConnection } from '@nats-io/transport-node';
import { HubRefusal } from '../../../protocol/device-api.ts';
import { DAY, MINUTE, SECOND } from '../../../time/units.ts';
import { LONGEST_BLOB_LIFE } from '../storage.ts';
import { codeOf, retrying } from './retrying.ts';
import type { NatsSettings } from './settings.ts';

const FORMAT = 1;
/** Past the life of any blob. It clears what a crash left of a part, and the object store's notes of deletions. */
const OBJECT_LIFETIME = LONGEST_BLOB_LIFE + DAY;
const CELLS = { max_msgs_per_subject: 1, duplicate_window: nanos(MINUTE) };
/** A claim lapses soon, in case its hub dies before it writes. */
const CLAIMS = { storage: StorageType.Memory, max_msgs: 1, duplicate_window: nanos(3 * SECOND) };

/** A subject that keeps only its last message. Unlike a key-value bucket's key, it can be deleted without a trace. */
export interface Place {
  stream: string;
  subject: string;
}

/** What the first hub, or a move, settled for all. */
export interface Plan {
  format: number;
  partitions: number;
  replicas: number;
  /** Set if the data came from a hub on SQLite. */
  move?: { from: string; isDone: boolean };
}

/** Short and of one length, whatever a caller put in the text, because the server keeps every subject in memory. */
export const digest = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 22);

/** New streams can take several elections to get their first leaders. */
const patiently = <T>(work: () => Promise<T>) => retrying(work, MINUTE);

async function settlePlan(state: KV, wanted: Plan): Promise<Plan> {
  const known = await state.get('plan');
  if (known) return known.json<Plan>();
  await state.create('plan', JSON.stringify(wanted)).catch((error: unknown) => {
    if (codeOf(error) !== JetStreamApiCodes.StreamWrongLastSequence) throw error;
  });
  return settlePlan(state, wanted);
}

function checkPlan(plan: Plan, { natsPartitions = plan.partitions, natsReplicas = plan.replicas }: NatsSettings) {
  if (plan.format > FORMAT) {
    throw new HubRefusal('newer-data', 'The data in NATS is from a newer Parley. Update Parley to use it.');
  }
  if (natsPartitions === plan.partitions && natsReplicas === plan.replicas) return;
  const fixed = `--nats-partitions ${plan.partitions} and --nats-replicas ${plan.replicas}`;
  throw new HubRefusal('nats-layout', `The data in NATS was laid out with ${fixed}, and these cannot change.`);
}

export type Layout = Awaited<ReturnType<typeof openLayout>>;

/** Makes the streams and buckets that are missing. Any number of hubs may do so at once. */
export async function openLayout(nc: NatsConnection, settings: NatsSettings, move?: Plan['move']) {
  if (!nc.info?.jetstream) throw new HubRefusal('nats-layout', 'This NATS server does not have JetStream turned on.');
  const { natsName: name = 'parley', natsPartitions = 8, natsReplicas = nc.info.cluster ? 3 : 1 } = settings;
  const jsm = await jetstreamManager(nc, { checkAPI: false, timeout: 3 * SECOND });
  const js = jsm.jetstream();
  // A direct read may be answered by a replica that is behind.
  const openBucket = (bucket: string, replicas: number) =>
    patiently(() => new Kvm(js).create(bucket, { replicas, allow_direct: false }));
  const state = await openBucket(name, natsReplicas);
  const wanted = { format: FORMAT, partitions: natsPartitions, replicas: natsReplicas, move };
  const plan = await patiently(() => settlePlan(state, wanted));
  checkPlan(plan, settings);

  /** One that exists is left as it is, so that an operator may tune it. */
  async function openStream(part: string, config?: Partial<StreamConfig>) {
    const [stream, root] = [`${name}-${part}`, `${name}.${part}`];
    await patiently(() =>
      jsm.streams.info(stream).catch((error: unknown) => {
        if (codeOf(error) !== JetStreamApiCodes.StreamNotFound) throw error;
        return jsm.streams.add({ name: stream, subjects: [`${root}.>`], num_replicas: plan.replicas, ...config });
      }),
    );
    return { stream, root };
  }

  async function openPartition(index: number) {
    const options = () => ({ replicas: plan.replicas, ttl: nanos(OBJECT_LIFETIME) });
    const [records, queues, objects] = await Promise.all([
      openStream(`records-${index}`, CELLS),
      openStream(`queues-${index}`, CELLS),
      patiently(() => new Objm(js).create(`${name}-files-${index}`, options())),
    ]);
    return { index, records, queues, objects, streams: [records.stream, queues.stream, `OBJ_${name}-files-${index}`] };
  }

  const indexes = Array.from({ length: plan.partitions }, (_, index) => index);
  const needsClaims = plan.replicas > 1 && /^2\.(9|10)\./.test(nc.info.version);
  const [claims, expiry, leases, swept, ...partitions] = await Promise.all([
    needsClaims ? openStream('claims', CLAIMS) : undefined,
    openStream('expiry'),
    // What is rewritten all day is kept apart from what lasts, because 2.9 remembers every gap after a stream's oldest message.
    openStream('leases', CELLS),
    openBucket(`${name}-swept`, plan.replicas),
    ...indexes.map(openPartition),
  ]);
  const partitionOf = (key: string) =>
    partitions[Buffer.from(digest(key), 'base64url').readUInt32BE() % plan.partitions] as (typeof partitions)[number];

  return { nc, js, jsm, name, state, plan, claims, expiry, leases, swept, partitions, partitionOf };
}

export type Partition = Layout['partitions'][number];
export type Stream = Partition['records'];
