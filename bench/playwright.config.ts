import { defineConfig } from '@playwright/test';
import base from '../playwright.config.ts';

export default defineConfig({
  expect: base.expect,
  outputDir: '../test-results/bench',
  timeout: 0,
  workers: 1,
  reporter: 'list',
});
