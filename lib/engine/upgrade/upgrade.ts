import { GATES } from '@/lib/engine/gates/gate'
import { subjectHash } from '@/lib/engine/gates/subject'
import { ARTIFACT_KINDS, type Content } from '@/lib/engine/history/content'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { UPGRADE_STEPS } from './steps'
import type { UpgradeStep } from './upgrade-step'

function stepsAfter(version: number, steps: UpgradeStep[]): UpgradeStep[] {
  if (version > steps.length + 1)
    refuse('unavailable', 'A newer release of Groundplan has stored this plan. Upgrade this server to open it.')
  return steps.slice(version - 1)
}

function upgradeProposals(plan: Plan, step: UpgradeStep): void {
  for (const kind of ARTIFACT_KINDS) {
    const draft = plan.drafting[kind].proposal?.draft
    if (!draft) continue
    const { title, scope, research, design, delivery } = plan
    const proposed = structuredClone({ title, scope, research, design, delivery, [kind]: draft.artifact })
    step.content?.(proposed)
    Object.assign(draft, { artifact: proposed[kind] })
  }
}

/** A stored hash always fits the stored plan, so an upgrade, which changes no meaning, must reopen nothing. */
function rehash(plan: Plan): void {
  for (const gate of GATES) {
    const hash = subjectHash(plan, gate)
    if (plan.gates[gate].hash !== null) plan.gates[gate].hash = hash
    for (const justification of plan.justifications) {
      const isLive = justification.status === 'pending' || justification.status === 'approved'
      if (isLive && justification.gate === gate) justification.hash = hash
    }
  }
}

/** A plan as any release stored it, in today's format. */
export function upgradePlan(stored: Plan, steps = UPGRADE_STEPS): Plan {
  const due = stepsAfter(stored.formatVersion, steps)
  if (due.length === 0) return stored
  const plan = structuredClone(stored)
  for (const step of due) {
    upgradeProposals(plan, step)
    step.content?.(plan)
    step.plan?.(plan)
    plan.formatVersion++
  }
  rehash(plan)
  return plan
}

/** A revision that was stored in this format, in today's. */
export function upgradeContent(stored: Content, version: number, steps = UPGRADE_STEPS): Content {
  const content = structuredClone(stored)
  for (const step of stepsAfter(version, steps)) step.content?.(content)
  return content
}
