import { spawnSync } from 'node:child_process'
import ensureChromium from '@/e2e/harness/ensure-chromium'
import { findChromium } from '@/e2e/harness/chromium'
import { startThrowawayCluster } from '@/lib/cli/postgres/throwaway-cluster'

/** Gets what the tests need and can be had. Each check throws with what to install. */
const CHECKS: (() => unknown)[] = [
  ensureChromium,
  () => {
    const browser = findChromium()
    if (browser === undefined) return
    const { status, stderr, error } = spawnSync(browser, ['--version'], { encoding: 'utf8' })
    if (status === 0) return
    throw new Error(
      `${browser} does not start: ${error?.message ?? stderr.trim()}\n` +
        'Install Chromium from your system’s packages, or its libraries with: npx playwright install-deps chromium',
    )
  },
  async () => (await startThrowawayCluster()).stop(),
]

for (const check of CHECKS) {
  try {
    await check()
  } catch (error) {
    console.error(error instanceof Error ? error.message : error)
    process.exitCode = 1
  }
}
