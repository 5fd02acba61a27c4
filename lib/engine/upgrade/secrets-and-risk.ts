import { riskyFiles } from '@/lib/engine/assessment/risk'
import { maskQuotations } from './mask-quotations'
import type { UpgradeStep } from './upgrade-step'

/** 0.1.0 kept cited lines as they were, and took no risk from a design's files. */
export const secretsAndRisk: UpgradeStep = {
  content: maskQuotations,
  plan(plan) {
    maskQuotations(plan)
    const { design, phase, status } = plan
    // Work that is agreed on, or over, must not change its tier or come to lack a sign-off.
    if (design && (phase === 'complete' || status !== 'open') && riskyFiles(design).length > 0) {
      design.pathsOutsideRisk = design.units.flatMap(({ files }) => files.map(({ path }) => path))
    }
  },
}
