import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify, type ECDH } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { startLocalServer } from './local-server.ts';

export interface Push {
  endpoint: string;
  headers: IncomingHttpHeaders;
  /** The length of the encrypted body. */
  size: number;
  /** What the browser would hand to the service worker. */
  text: string;
  subject: string;
  /** What the service answered. */
  status: number;
}

interface Subscriber {
  vapidKey: string;
  ecdh: ECDH;
  auth: Buffer;
}

const fromBase64 = (text: string): Buffer => Buffer.from(text, 'base64url');

/** RFC 8291 over RFC 8188, written apart from the library that the hub uses. */
function decrypt(body: Buffer, { ecdh, auth }: Subscriber): string {
  const [salt, senderKey, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const derive = (key: Buffer, keySalt: Buffer, info: Buffer | string, length: number) =>
    Buffer.from(hkdfSync('sha256', key, keySalt, info, length));
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), ecdh.getPublicKey(), senderKey]);
  const secret = derive(ecdh.computeSecret(senderKey), auth, info, 32);
  const key = derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16);
  const decipher = createDecipheriv('aes-128-gcm', key, derive(secret, salt, 'Content-Encoding: nonce\0', 12));
  decipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([decipher.update(record.subarray(0, -16)), decipher.final()]);
  return padded.toString('utf8', 0, padded.lastIndexOf(2));
}

/** RFC 8292. Returns the token's subject. */
function checkToken(authorization: string, vapidKey: string, origin: string): string {
  const [, header, claims = '', signature = '', given] =
    /^vapid t=(.+)\.(.+)\.(.+), ?k=(.+)$/.exec(authorization) ?? [];
  if (given !== vapidKey) throw new Error('the VAPID key is not the one subscribed with');
  const point = fromBase64(vapidKey);
  const [x, y] = [point.toString('base64url', 1, 33), point.toString('base64url', 33)];
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  if (
    !verify('sha256', Buffer.from(`${header}.${claims}`), { key, dsaEncoding: 'ieee-p1363' }, fromBase64(signature))
  ) {
    throw new Error('the VAPID token is not signed by its key');
  }
  const { aud, exp, sub } = JSON.parse(fromBase64(claims).toString()) as { aud: string; exp: number; sub: string };
  const left = exp - Date.now() / 1000;
  if (aud !== origin || !(left > 0 && left <= 86_400))
    throw new Error('the VAPID token has a wrong audience or expiry');
  return sub;
}

/** A stand-in for a browser's push service. A hub reaches it with `--allow-host HOST`. */
export async function startPushService() {
  const subscribers = new Map<string, Subscriber>();
  const pushes: Push[] = [];
  /** Why a request was not a valid push. */
  const faults: string[] = [];
  /** Answers for the coming pushes, in order. After them it answers 201. */
  const answers: { status: number; headers?: Record<string, string> }[] = [];

  function take(endpoint: string, headers: IncomingHttpHeaders, body: Buffer) {
    const subscriber = subscribers.get(endpoint);
    if (!subscriber) throw new Error('no such subscription');
    if (headers['content-encoding'] !== 'aes128gcm' || !headers.ttl) throw new Error('a required header is wrong');
    const subject = checkToken(headers.authorization ?? '', subscriber.vapidKey, server.url);
    const answer = answers.shift() ?? { status: 201 };
    pushes.push({
      endpoint,
      headers,
      size: body.length,
      text: decrypt(body, subscriber),
      subject,
      status: answer.status,
    });
    return answer;
  }

  const server = await startLocalServer((request, response) => {
    buffer(request)
      .then((body) => take(server.url + request.url, request.headers, body))
      .then(
        ({ status, headers }) => response.writeHead(status, headers).end(),
        (error: unknown) => {
          faults.push(String(error));
          response.writeHead(400).end();
        },
      );
  });

  /** What `PushSubscription.toJSON()` would give. */
  function subscribe(vapidKey: string) {
    const subscriber = { vapidKey, ecdh: createECDH('prime256v1'), auth: randomBytes(16) };
    const endpoint = `${server.url}/push/${subscribers.size}`;
    subscribers.set(endpoint, subscriber);
    return {
      endpoint,
      keys: { p256dh: subscriber.ecdh.generateKeys('base64url'), auth: subscriber.auth.toString('base64url') },
    };
  }

  return { ...server, subscribe, pushes, faults, answers };
}
