import { closest, distance } from 'fastest-levenshtein';
import type { Tree } from '../config-check.ts';
import { misuse } from '../failure.ts';
import { optionOf, SETTINGS, type Setting } from './names.ts';

/** One setting from a flag or a variable. */
export interface Given {
  setting: Setting;
  source: string;
  value: unknown;
}

/** Text that does not fit the type is left as it is, for the schema to refuse. */
function typed(text: string, shape: Setting['shape']): unknown {
  if (shape.type === 'string' || shape.anyOf) return text;
  if (shape.type === 'boolean' && /^(true|yes|on|1|false|no|off|0)$/i.test(text)) return /^(t|y|on|1)/i.test(text);
  if (shape.type === 'integer' || shape.type === 'number') return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
  if (shape.type === 'array' && !/^\[\s*["{\]]/.test(text)) {
    const items = text.split(',').map((item) => item.trim());
    return items.filter(Boolean).map((item) => typed(item, shape.items as Setting['shape']));
  }
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Other programs set `PARLEY_` variables too, so only a near miss of a setting's name is refused. */
function refuseMistyped(env: NodeJS.ProcessEnv): void {
  const known = ['PARLEY_CONFIG', ...SETTINGS.map(({ variable }) => variable)];
  for (const name of Object.keys(env)) {
    if (!name.startsWith('PARLEY_') || known.includes(name) || name === 'PARLEY_DIST') continue;
    const meant = closest(name, known);
    if (distance(name, meant) <= 2) throw misuse(`${name} is not a setting. Did you mean ${meant}?`);
  }
}

export function fromEnvironment(env: NodeJS.ProcessEnv): Given[] {
  refuseMistyped(env);
  return SETTINGS.flatMap((setting) => {
    // Hosting services give the port as PORT.
    const source = [setting.variable, ...(setting.key === 'port' ? ['PORT'] : [])].find((name) => env[name]?.trim());
    return source ? [{ setting, source, value: typed(env[source]!.trim(), setting.shape) }] : [];
  });
}

export function fromFlags(options: Tree): Given[] {
  return SETTINGS.flatMap((setting) => {
    const given = options[optionOf(setting).attributeName()] as string | string[] | true | undefined;
    if (given === undefined) return [];
    const read = (text: string | true) => typed(String(text), setting.shape);
    return [{ setting, source: setting.flag, value: Array.isArray(given) ? given.flatMap(read) : read(given) }];
  });
}
