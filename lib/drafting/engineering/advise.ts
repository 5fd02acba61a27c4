import { findFacts } from '@/lib/drafting/facts/find-facts'
import { AREAS, type Area, type Matter } from '@/lib/engine/engineering/areas'
import { LANGUAGE_OF } from '@/lib/engine/engineering/catalogue/catalogue'
import type { Advice, Recommendation } from '@/lib/engine/engineering/engineering'
import { factsOn } from '@/lib/engine/engineering/facts'
import type { Topic } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Snapshot } from '@/lib/repo/snapshot'
import { diagnose } from './diagnose'
import { fromCatalogue } from './from-catalogue'
import { fromRepository, IN_USE, unknownHosting } from './from-repository'
import { whyOpen } from './open-areas'
import { placeFor } from './places'
import { situationOf, type Situation } from './situation'
import { successCriterion, whyCriterionOpen } from './success-criterion'
import type { Stack } from './weigh'

/** The answers that say what is to be built, and so what to look for in the code. */
const DESCRIBING: Topic[] = ['behavior', 'oneLine', 'flows', 'flowData', 'dataModel']

function descriptionOf({ request }: Plan, { answers }: Situation): string {
  const describing = answers.filter(
    ({ topic, certainty, citations }) =>
      DESCRIBING.includes(topic) && certainty !== 'unknown' && citations.length === 0,
  )
  return [request, ...describing.map(({ text }) => text)].join('\n')
}

function stackOf({ facts, wishes, language, isNew }: Situation): Stack {
  const wished = wishes.filter(({ option, avoided }) => !option && !avoided).map(({ words }) => words)
  const [framework] = [...factsOn(facts, 'back-end'), ...factsOn(facts, 'front-end')]
  return [...(framework ? [framework.name] : []), ...(isNew ? wished : []), ...(language ? [language] : [])]
}

/** The Diagnosis and the recommendations, from the answers, the hand-off and one commit of the repository. */
export async function advise(plan: Plan, snapshot: Snapshot): Promise<Advice> {
  const situation = situationOf(plan, await findFacts(snapshot), snapshot)
  const description = descriptionOf(plan, situation)
  const stack = stackOf(situation)
  const open = new Map<Matter, string>()
  const recommendations: Recommendation[] = []

  function recommend(area: Area, context: string): Recommendation | null {
    const place = placeFor(area, description, snapshot)
    const inUse = fromRepository(area, context, situation, { stack, place, description })
    if (!situation.rejected.some(({ matter, option }) => matter === area && option === IN_USE)) {
      if (inUse) return inUse
      if (area === 'hosting' && !situation.isNew) return unknownHosting(context, situation, stack)
    }
    const [fact] = factsOn(situation.facts, area)
    // To reject what is in use is to reject the catalogue's entry for it too.
    const rejected = [...situation.rejected, ...(fact?.option ? [{ matter: area, option: fact.option }] : [])]
    const unseen = situation.isNew || fact ? '' : ' Groundplan found nothing in the repository that does this yet.'
    const chosen = fromCatalogue(area, context + unseen, { ...situation, rejected }, stack)
    if (!chosen) return null
    stack.push(chosen.recommendation.option)
    if (area === 'back-end' && chosen.tool) stack.unshift(chosen.tool, LANGUAGE_OF[chosen.tool] ?? chosen.tool)
    return chosen.recommendation
  }

  for (const area of AREAS) {
    const context = whyOpen(area, situation)
    if (context === null) continue
    open.set(area, context)
    const recommendation = recommend(area, context)
    if (recommendation) recommendations.push(recommendation)
  }
  const context = whyCriterionOpen(plan, situation)
  if (context !== null) {
    open.set('success-criteria', context)
    const criterion = successCriterion(context, plan, situation)
    if (criterion) recommendations.push(criterion)
  }
  return { commit: snapshot.commit, diagnosis: diagnose(plan, situation, open, recommendations), recommendations }
}
