import { defineConfig } from '@playwright/test'
import { chromiumOptions } from './e2e/harness/chromium'

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  projects: [
    { name: 'product', testIgnore: ['installs/**', 'real-agents/**', 'gitea/**', 'screenshots/**'] },
    // These need Gitea on the PATH.
    { name: 'gitea', testMatch: 'gitea/*.spec.ts' },
    // These need it too. They follow the manual, and write its pictures to docs/images.
    {
      name: 'screenshots',
      testMatch: 'screenshots/*.spec.ts',
      timeout: 900_000,
      use: { viewport: { width: 1280, height: 760 } },
    },
    // These download the agents, which take about 800 MB.
    { name: 'agents', testMatch: 'real-agents/*.spec.ts' },
    // These download every dependency twice, so they are run before a release rather than on each change.
    { name: 'installs', testMatch: 'installs/*.spec.ts' },
  ],
  globalSetup: './e2e/harness/ensure-chromium.ts',
  // Each runs a whole product: a database, a web server and a worker.
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    launchOptions: chromiumOptions(),
    viewport: { width: 1440, height: 900 },
    // Drawing spinners and fades without a graphics card takes the time that the product needs.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
})
