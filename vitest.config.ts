import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const FOLDERS = '{app,bench,bin,components,lib,scripts}'
/** These keep no state and read no settings, so their tests can share loaded modules. */
const STATELESS = 'lib/{engine,formats,drafting,grounding}/**/*.test.ts'
/** What runs against a database in place of the usual tests, with `--mode`. */
const BY_MODE = {
  record: 'lib/server/releases/testing/record-release.ts',
  gitea: 'lib/server/hosts/clients/gitea.real.test.ts',
}

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: {
      '@': fileURLToPath(new URL('.', import.meta.url)),
      'server-only': 'next/dist/compiled/server-only/empty.js',
    },
  },
  test: {
    // Most tests wait for git or PostgreSQL, so no core need be kept free.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    setupFiles: ['lib/server/testing/environment-setup.ts'],
    projects: [
      { extends: true, test: { name: 'stateless', include: [STATELESS], isolate: false } },
      {
        extends: true,
        test: {
          name: 'unit',
          include: [`${FOLDERS}/**/*.test.{ts,tsx}`],
          exclude: ['**/*.{db,real}.test.ts', STATELESS],
        },
      },
      {
        extends: true,
        test: {
          name: 'database',
          include: [BY_MODE[mode] ?? `${FOLDERS}/**/*.db.test.ts`],
          globalSetup: ['lib/server/testing/cluster-setup.ts'],
        },
      },
    ],
  },
}))
