import type { FilledAnswer } from '@/lib/engine/interview/interview'
import type { Topic } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import { factsOn, namesOf, type Fact, type FactTopic } from './facts'

const MOST_CITATIONS = 4

const SENTENCES: Record<Exclude<FactTopic, 'data-store' | 'data-access'>, (names: string) => string> = {
  name: (name) => name,
  'one-line': (line) => line,
  'back-end': (names) => `Its back end is built with ${names}.`,
  'front-end': (names) => `Its screens are built with ${names}.`,
  tables: (names) => `It has tables for ${names}.`,
  access: (names) => `People sign in through ${names}.`,
  'api-style': (names) => `It takes requests through ${names}.`,
  'background-jobs': (names) => `Work that happens later runs through ${names}.`,
  email: (names) => `It sends email through ${names}.`,
  texts: (names) => `It sends text messages through ${names}.`,
  payments: (names) => `It takes payments through ${names}.`,
  hosting: (names) => `It is set up to run on ${names}.`,
  testing: (names) => `It is tested with ${names}.`,
  integrations: (names) => `It connects to ${names}.`,
}

/** What the facts say on a topic, in plain words. Null when they say nothing: absence proves nothing. */
export function statementOn(facts: readonly Fact[], topic: Exclude<FactTopic, 'data-access'>): FilledAnswer | null {
  const found = factsOn(facts, topic).slice(
    0,
    ['data-store', 'tables', 'integrations', 'testing'].includes(topic) ? undefined : 1,
  )
  const through = topic === 'data-store' ? factsOn(facts, 'data-access').slice(0, 1) : []
  const cited = [...found, ...through].slice(0, MOST_CITATIONS)
  if (cited.length === 0) return null
  const store = `${found.length > 1 ? found.map(({ name }) => name).join(' or ') : namesOf(found) || 'a database'}${through.length > 0 ? ` through ${namesOf(through)}` : ''}`
  return {
    text: topic === 'data-store' ? `It keeps its data in ${store}.` : SENTENCES[topic](namesOf(found)),
    citations: [...new Map(cited.map(({ citation }) => [`${citation.startLine} ${citation.path}`, citation])).values()],
  }
}

const ANSWERED_BY: Partial<Record<Topic, Exclude<FactTopic, 'data-access'>[]>> = {
  name: ['name'],
  oneLine: ['one-line'],
  hasBackend: ['back-end'],
  dataStore: ['data-store'],
  dataModel: ['tables'],
  integrations: ['payments', 'email', 'texts', 'integrations'],
  infrastructure: ['hosting'],
  api: ['api-style'],
  access: ['access'],
}

/** The survey's answer on a topic as the repository gives it, for a person to confirm. */
export function filledAnswer({ facts }: Pick<Plan, 'facts'>, topic: Topic): FilledAnswer | null {
  const statements = (ANSWERED_BY[topic] ?? []).flatMap((each) => statementOn(facts.found, each) ?? [])
  if (statements.length === 0) return null
  return {
    text: [...(topic === 'hasBackend' ? ['Yes.'] : []), ...statements.map(({ text }) => text)].join(' '),
    citations: statements.flatMap(({ citations }) => citations),
  }
}
