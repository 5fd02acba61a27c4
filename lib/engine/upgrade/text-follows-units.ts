import { markGenerated } from '@/lib/engine/generated/generate'
import { stemsIn } from '@/lib/text/words'
import type { UpgradeStep } from './upgrade-step'

const TEXTS = { design: ['approach', 'technicalDesign', 'rolloutNotes'], delivery: ['overview', 'operations'] } as const

/** Format 1 recorded neither which unit delivers a success criterion, nor which text was generated. */
export const textFollowsUnits: UpgradeStep = {
  content({ scope, design }) {
    if (!scope || !design) return
    const criteria = design.units.flatMap((unit) => unit.criteria.map(({ id, text }) => ({ id, said: stemsIn(text) })))
    // Its drafts reworded criteria, so the closest one is taken, if it shares most of the words.
    design.ties = scope.successCriteria.flatMap(({ id: successId, text }) => {
      const asked = [...stemsIn(text)]
      const [best] = criteria
        .map(({ id, said }) => ({ id, shared: asked.filter((stem) => said.has(stem)).length }))
        .sort((a, b) => b.shared - a.shared)
      return best && best.shared * 2 > asked.length ? { successId, text, criterionId: best.id } : []
    })
  },

  plan(plan) {
    plan.leftBehind = { names: [], words: [] }
    for (const kind of ['design', 'delivery'] as const) {
      const artifact = plan[kind]
      // A first draft left each field at version 1. An import or a resumed plan has no commit that it was drafted from.
      if (!artifact || plan.origin || plan.drafting[kind].commit === null) continue
      for (const name of TEXTS[kind]) {
        const field = `${kind}.${name}`
        if (plan.fieldVersions[field] === 1) markGenerated(artifact, field, String(Reflect.get(artifact, name)))
      }
    }
  },
}
