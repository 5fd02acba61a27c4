import { afterAll, beforeAll, onTestFinished } from 'vitest'
import type { Unit } from '@/lib/engine/artifacts/design'
import { judge } from '@/lib/engine/gates/confidence'
import type { Findings } from '@/lib/engine/gates/evidence'
import { TIME_LIMITS, type GroundingTier } from '@/lib/engine/gates/gate'
import { checkOfText, type Check, type WebSearch } from '@/lib/grounding/check'
import { runCheck } from '@/lib/grounding/run-check'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { TestRepository } from '@/lib/repo/testing/make-repository'
import { EXPORT_PROBLEM, makeShop, unit, UNRELATED_PROBLEM } from './shop'

export let shop: TestRepository

/** Gives a test file the shop that `run` reads by default. */
export function openShop() {
  beforeAll(async () => void (shop = await makeShop()))
  afterAll(() => shop.dispose())
}

export async function owned(making: Promise<TestRepository>) {
  const repository = await making
  onTestFinished(repository.dispose)
  return repository
}

export async function run(check: Check, { repository = shop, web = null as WebSearch | null } = {}) {
  const snapshot = await openSnapshot({ gitDir: repository.dir, indexDir: repository.indexDir, commit: 'HEAD' })
  const steps: Findings[] = []
  const { findings, citations } = await runCheck(check, { snapshot, gitDir: repository.dir, web }, (soFar) =>
    steps.push(soFar),
  )
  const evidence = judge(findings, { tier: check.tier, ...TIME_LIMITS[check.tier], durationMs: 1, timedOut: false })
  return { ...evidence, citations, steps }
}

export function design(
  units: Unit[],
  { problem = EXPORT_PROBLEM, approach = '', tier = 'full' as GroundingTier } = {},
): Check {
  const check = checkOfText(problem, tier)
  return {
    ...check,
    subject: { ...check.subject, design: { intendedBehavior: '', approach, technicalDesign: '', units } },
  }
}
export const QUEUE = [unit(1, [['modify', 'src/export/queue.ts']])]
export const unrelated = (files: Parameters<typeof unit>[1]) =>
  design([unit(1, files, { name: UNRELATED_PROBLEM })], { problem: UNRELATED_PROBLEM })
