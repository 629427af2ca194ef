import { hash } from 'node:crypto';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Some proxies add the port, and then put an IPv6 address in brackets. */
function readAddress(text: string): Address | undefined {
  const bare = text.trim().replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');
  try {
    return ipaddr.process(bare);
  } catch {
    return undefined;
  }
}

function rangesOf(proxy: string): [Address, number][] {
  if (proxy === 'loopback') return ['127.0.0.0/8', '::1'].flatMap(rangesOf);
  if (proxy.includes('/')) return [ipaddr.parseCIDR(proxy)];
  const address = ipaddr.process(proxy);
  return [[address, address.kind() === 'ipv4' ? 32 : 128]];
}

/** One subscriber gets a whole /64, and could otherwise be a new caller for every request. */
const nameOf = (address: Address): string =>
  address instanceof ipaddr.IPv6 ? `${address.parts.slice(0, 3).join(':')}/${address.parts[3]}` : address.toString();

/** A home may have a /56 and an office a /48, so all the callers in a /48 together count as this many. */
export const CALLERS_PER_SITE = 4;

/** The /48 of an IPv6 caller, with whatever stands before the caller's name. */
export function siteOf(caller: string): string | undefined {
  const end = caller.lastIndexOf('/');
  return end < 0 ? undefined : caller.slice(0, end);
}

/** One of 4,096 names for a caller at a shop. It can be stored, since a million IPv4 addresses have the same. */
export const shareOf = (caller: string, shop: string): string =>
  hash('sha256', `${shop} ${siteOf(caller) ?? caller}`).slice(0, 3);

export interface Hop {
  caller: string;
  isProxy: boolean;
}

export function createCallers(trustedProxies: string[]) {
  const ranges = trustedProxies.flatMap(rangesOf);

  function hopAt(text: string): Hop | undefined {
    const address = readAddress(text);
    const isProxy = ranges.some((range) => range[0].kind() === address?.kind() && address.match(range));
    return address && { caller: nameOf(address), isProxy };
  }

  return {
    /** A socket that has already closed has no address. */
    peerAt: (socketAddress = ''): Hop => hopAt(socketAddress) ?? { caller: 'gone', isProxy: false },

    /** Each proxy appends whom it heard from, so what stands left of the first stranger is the stranger's own word. */
    behind(peer: Hop, forwardedFor: string): string {
      const entries = forwardedFor.split(',');
      let hop = peer;
      for (let next; hop.isProxy && (next = hopAt(entries.pop() ?? ''));) hop = next;
      return hop.caller;
    },
  };
}
