import { hubConfigSchema, type HubConfigInput } from '../../hub/config.ts';
import { checkConfig, isTree, type ConfigSource, type Tree } from '../config-check.ts';
import { openConfigFile } from '../config-file.ts';
import { settingsSchema, type Settings } from './schema.ts';
import { fromEnvironment, fromFlags } from './sources.ts';

const NO_FILE = (): ConfigSource => ({ tree: {}, whereIs: () => 'The settings' });

function place(tree: Tree, [name = '', ...rest]: string[], value: unknown): void {
  if (rest.length === 0) tree[name] = value;
  else if (isTree((tree[name] ??= {}))) place(tree[name], rest, value);
}

/** A flag wins over a variable, and a variable over the file. `config` is the features' part, for `startHub`. */
export async function readSettings(options: Tree, env = process.env): Promise<Settings & { config: HubConfigInput }> {
  const file = options.config ? await openConfigFile(options.config as string) : NO_FILE();
  const { tree } = file;
  const given = [...fromEnvironment(env), ...fromFlags(options)];
  for (const { setting, value } of given) place(tree, setting.path, value);
  const whereIs = (path: PropertyKey[]): string =>
    given.findLast(({ setting }) => setting.path.every((name, index) => name === path[index]))?.source ??
    file.whereIs(path);
  const config = Object.fromEntries(Object.entries(tree).filter(([name]) => name in hubConfigSchema.shape));
  return { ...checkConfig(settingsSchema, { tree, whereIs }), config };
}
