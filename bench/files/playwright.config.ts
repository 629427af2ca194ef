// Run with `npm run bench -- files`, on Linux. FILE_MB sets another size than 1024.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: ['transfer.ts', 'command.ts'],
  workers: 1,
  outputDir: join(tmpdir(), 'parley-bench-files'),
  timeout: 0,
  expect: { timeout: 20_000 },
  reporter: 'list',
});
