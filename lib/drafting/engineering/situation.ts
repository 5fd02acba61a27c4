import { productPaths } from '@/lib/drafting/facts/find-facts'
import { isCode, mainLanguage } from '@/lib/drafting/paths'
import { stateRequest } from '@/lib/drafting/request/state-request'
import type { Area, Matter } from '@/lib/engine/engineering/areas'
import { mentionsIn, type Mention } from '@/lib/engine/engineering/catalogue/catalogue'
import type { Trait } from '@/lib/engine/engineering/catalogue/option'
import { constraintsIn } from '@/lib/engine/engineering/constraints'
import { quoteOf, sentencesIn } from '@/lib/engine/engineering/cues'
import { decisionLabel } from '@/lib/engine/engineering/engineering'
import type { Fact } from '@/lib/engine/engineering/facts'
import type { HandOffLine } from '@/lib/engine/engineering/hand-off'
import type { Answer, Deferred } from '@/lib/engine/interview/interview'
import { hasBackend, interviewOf } from '@/lib/engine/interview/questions'
import type { Topic } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Snapshot } from '@/lib/repo/snapshot'
import { needsOf } from './needs'

const FEWEST_FILES_OF_A_PRODUCT = 3

/** The matter that a question asks about. */
export const MATTER_OF: Partial<Record<Topic, Matter>> = {
  success: 'success-criteria',
  hasBackend: 'back-end',
  flowData: 'data-store',
  dataStore: 'data-store',
  infrastructure: 'hosting',
  deployment: 'hosting',
  api: 'api-style',
  access: 'access',
  tests: 'testing',
}

/** The question that settles an area when it is answered with a no, or found not to apply. */
export const TOPIC_OF: Partial<Record<Area, Topic>> = {
  'data-store': 'dataStore',
  hosting: 'infrastructure',
  'api-style': 'api',
  access: 'access',
  testing: 'tests',
}

export interface Wish extends Mention {
  /** Such as "you said “…”". */
  because: string
  isFirm: boolean
}

/** All that the recommendations rest on. */
export interface Situation {
  answers: Answer[]
  deferred: Deferred[]
  facts: Fact[]
  /** There is no product in the repository yet. */
  isNew: boolean
  language: string | null
  /** Each with its source, such as "you said “…”". */
  traits: Map<Trait, string>
  wishes: Wish[]
  /** Choices that people have turned down, and those that they have approved as proposed. */
  rejected: { matter: Matter; option: string }[]
  approved: { matter: Matter; option: string }[]
}

export function youSaid(text: string): string {
  return `you said “${quoteOf(text).replace(/(?<!\.)\.$/, '')}”`
}

export function isNewProduct(facts: Fact[], snapshot: Snapshot): boolean {
  const isBuilt = facts.some(({ topic }) => topic === 'back-end' || topic === 'front-end' || topic === 'data-store')
  return !isBuilt && productPaths(snapshot).filter(isCode).length < FEWEST_FILES_OF_A_PRODUCT
}

export function situationOf(plan: Plan, facts: Fact[], snapshot: Snapshot): Situation {
  const interview = interviewOf(plan)
  const { answers, deferred } = interview
  const { handOff, written, decisions = [] } = plan.engineering ?? {}
  const behavior = plan.scope?.intendedBehavior ?? ''
  const texts = [plan.request, ...(behavior === stateRequest(plan.request).intendedBehavior ? [] : [behavior])]
  const traits = new Map<Trait, string>([...needsOf(answers, texts)].map(([need, quote]) => [need, youSaid(quote)]))
  const backend = answers.find(({ topic }) => topic === 'hasBackend')
  if (backend && !hasBackend(interview)) {
    traits.set('no-server', `asked whether it keeps or shares information online, ${youSaid(backend.text)}`)
  }

  // Only a line's text is weighed, so that editing it has an effect. Its quotation backs it only while it is unedited.
  const asWritten = Object.values(written ?? {}).flat()
  const sourceOf = ({ text, quote }: HandOffLine): string =>
    quote && asWritten.some((line) => line.text === text) ? youSaid(quote) : `the hand-off says “${quoteOf(text)}”`
  // The approved back end sets the language of every later choice, whoever worded it.
  const settled = decisions.find(({ matter, verdict }) => matter === 'back-end' && verdict?.approved)
  const wishes: Wish[] = settled
    ? mentionsIn(settled.choice).map((each) => ({
        ...each,
        because: `${decisionLabel(settled)} is approved`,
        isFirm: true,
      }))
    : []
  for (const line of handOff ? [...handOff.constraints, ...handOff.preferences, ...handOff.guidance] : []) {
    const because = sourceOf(line)
    for (const sentence of sentencesIn(line.text)) {
      for (const constraint of constraintsIn(sentence, true))
        if (!traits.has(constraint)) traits.set(constraint, because)
      wishes.push(...mentionsIn(sentence).map((each) => ({ ...each, because, isFirm: !/^leans/i.test(sentence) })))
    }
  }

  return {
    answers,
    deferred,
    facts,
    isNew: isNewProduct(facts, snapshot),
    language: mainLanguage(snapshot) ?? null,
    traits,
    wishes,
    rejected: decisions.filter(({ verdict }) => verdict?.approved === false),
    approved: decisions.filter(({ verdict, editedBy }) => verdict?.approved && !editedBy),
  }
}
