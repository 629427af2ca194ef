import * as z from 'zod/mini';

export interface Handle {
  name: string;
  /** The hub's host, with its port unless that is the default. */
  host: string;
}

/** ASCII only, so that no letter of another alphabet can pass for a Latin one. */
const NAME = /^(?=.{2,32}$)[a-z0-9]+(-[a-z0-9]+)*$/;
const HOST = /^(?=.{1,100}$)[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?$/;
const LOOPBACK = /^(127(\.\d+){3}|(.+\.)?localhost)(:\d+)?$/;

export const handleName = z.string().check(z.regex(NAME));

/** Plain HTTP is for loopback alone. */
export const hubUrlOf = ({ host }: Pick<Handle, 'host'>): string =>
  `${LOOPBACK.test(host) ? 'http' : 'https'}://${host}`;

export const handleAt = (hubUrl: string, name: string): Handle => ({ name, host: new URL(hubUrl).host });

export const formatHandle = ({ name, host }: Handle): string => `${name}#${host}`;

/** As it stands in a path or a search result: `name%23hub.example`. */
export const encodeHandle = ({ name, host }: Handle): string => `${name}%23${host}`;

export const didOf = ({ name, host }: Handle): string => `did:aip:${host.replace(':', '%3A')}:${name}`;

/** Takes `name#hub`, `name%23hub` or the DID, in any case. A host in another alphabet becomes its `xn--` form. */
export function parseHandle(text: string): Handle | undefined {
  const typed = text.trim().toLowerCase().replace('%23', '#').replace('%3a', ':');
  const [, name = '', written = ''] =
    /^([^#]+)#([^\s/\\?#@]+)$/.exec(typed.replace(/^did:aip:(.+):([^:]+)$/, '$2#$1')) ?? [];
  const url = hubUrlOf({ host: written });
  if (!NAME.test(name) || !URL.canParse(url)) return undefined;
  const { host } = new URL(url);
  return HOST.test(host) ? { name, host } : undefined;
}

const spelledAs = (format: (handle: Handle) => string) =>
  z.string().check(
    z.maxLength(150),
    z.refine((text) => {
      const handle = parseHandle(text);
      return !!handle && format(handle) === text;
    }),
  );

/** Only the one spelling that `formatHandle` or `didOf` gives, so that they compare as strings. */
export const handleText = spelledAs(formatHandle);
export const aipDid = spelledAs(didOf);
