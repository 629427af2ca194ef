import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import app from './vite.config.ts';

/** The hub sends the `.gz` beside a file to browsers that take it. This build is the last, so it sees every file. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir = '' }) {
    const names = readdirSync(dir, { recursive: true, encoding: 'utf8' });
    for (const path of names.filter((name) => /\.(js|css|wasm)$/.test(name)).map((name) => join(dir, name)))
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
  },
};

// The guest's page shares no chunk with the app, so neither carries code for the other.
export default defineConfig({
  publicDir: false,
  build: { ...app.build, emptyOutDir: false, rolldownOptions: { input: 'guest.html' } },
  plugins: [react(), precompress],
});
