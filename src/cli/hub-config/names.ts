import { Option, type Command } from 'commander';
import { repeatedArgument } from '../arguments.ts';
import { shapeOf, type Shape } from '../config-check.ts';
import { settingsSchema } from './schema.ts';

/** `limits.perMinute` in the file is `--limits-per-minute` and `PARLEY_LIMITS_PER_MINUTE`. */
export interface Setting {
  path: string[];
  key: string;
  flag: string;
  variable: string;
  shape: Shape;
}

function settingsIn(shape: Shape, path: string[]): Setting[] {
  if (shape.properties) {
    return Object.entries(shape.properties).flatMap(([name, inner]) => settingsIn(inner as Shape, [...path, name]));
  }
  const words = path.flatMap((name) => name.split(/(?=[A-Z])/));
  const [flag, variable] = [`--${words.join('-').toLowerCase()}`, `PARLEY_${words.join('_').toUpperCase()}`];
  return [{ path, key: path.join('.'), flag, variable, shape }];
}

export const SETTINGS = settingsIn(shapeOf(settingsSchema), []);

const PLACEHOLDERS: Record<string, string> = { boolean: '[yes|no]', integer: '<n>', number: '<n>', array: '<a,b>' };

export function optionOf({ flag, shape }: Setting): Option {
  const placeholder = PLACEHOLDERS[String(shape.type)] ?? `<${shape.enum?.join('|') ?? 'text'}>`;
  const fallback = JSON.stringify(shape.default ?? false);
  const description = `${shape.description}${['false', '[]'].includes(fallback) ? '' : ` (default: ${fallback})`}`;
  const option = new Option(`${flag} ${placeholder}`, description).hideHelp(!shape.description);
  return shape.type === 'array' ? option.argParser(repeatedArgument) : option;
}

/** Gives the command `--config` and a flag for each setting. Its help shows those in `shown`, or all. */
export function withSettings(command: Command, shown?: string[]): Command {
  command.addOption(new Option('--config <file>', 'a YAML or JSON file of settings').env('PARLEY_CONFIG'));
  for (const setting of SETTINGS) {
    const option = optionOf(setting);
    command.addOption(shown && !shown.includes(setting.key) ? option.hideHelp() : option);
  }
  return command;
}
