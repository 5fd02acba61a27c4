import { setTimeout as delay } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { parseEnvironment } from './environment'

const factorOf = (GROUNDPLAN_TIME_LIMIT_FACTOR: string) =>
  parseEnvironment({
    DATABASE_URL: 'postgresql://unused',
    GROUNDPLAN_DATA_DIR: 'unused',
    GROUNDPLAN_SECRET: 's'.repeat(32),
    GROUNDPLAN_URL: 'http://localhost',
    GROUNDPLAN_TIME_LIMIT_FACTOR,
  }).timeLimitFactor

test('a huge factor on the time limits does not make them end at once', async () => {
  expect(factorOf('2.5')).toBe(2.5)
  for (const huge of ['20000', '1000000']) {
    const limit = AbortSignal.timeout(180_000 * factorOf(huge))
    await delay(2)
    expect(limit.aborted).toBe(false)
  }
})
