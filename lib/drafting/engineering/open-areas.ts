import { capitalised } from '@/lib/text/wording'
import type { Area } from '@/lib/engine/engineering/areas'
import { TRAIT_CLAUSES, type Trait } from '@/lib/engine/engineering/catalogue/option'
import { factsOn, type FactTopic } from '@/lib/engine/engineering/facts'
import type { Asked } from '@/lib/engine/interview/interview'
import { TOPIC_NAMES, type Topic } from '@/lib/engine/interview/topics'
import { MATTER_OF, TOPIC_OF, youSaid, type Situation } from './situation'

/** The needs that make an area part of this work. */
const TOUCHED_BY: Record<Area, Trait[]> = {
  'back-end': [],
  'data-store': ['records'],
  'front-end': ['installed-app', 'screens'],
  access: ['accounts', 'company-accounts', 'no-password'],
  'api-style': ['outsiders', 'installed-app'],
  'background-jobs': ['timed-work', 'long-work'],
  email: ['email'],
  texts: ['texts'],
  payments: ['payments'],
  hosting: [],
  testing: [],
}

/** Each completes "Asked …". */
const ASKED: Partial<Record<Topic, string>> = {
  hasBackend: 'whether it keeps information online',
  flowData: 'what has to be remembered',
  dataStore: 'where its information should be kept',
  infrastructure: 'where it will run',
  deployment: 'how changes should reach people',
  api: 'whether other software will use it',
  access: 'who has to sign in',
  tests: 'what must never break',
  success: 'how you will know that it works',
}

/** No new product can be built without settling these. */
const NEW_PRODUCT: Partial<Record<Area, string>> = {
  'back-end': 'The repository holds no product yet, and the other choices build on this one.',
  'data-store': 'The repository has no database yet.',
  'front-end': 'The repository has no screens yet.',
  hosting: 'Nobody can use it until it runs somewhere.',
  testing: 'The repository has no tests yet.',
}

const NEED_A_SERVER: Area[] = ['back-end', 'access', 'api-style', 'background-jobs', 'email', 'texts', 'payments']

/** The questions that were put off, or that the person could not answer. */
export function openQuestions({ answers, deferred }: Situation): (Asked & { reply: string | null })[] {
  return [
    ...answers.filter(({ certainty }) => certainty === 'unknown').map((answer) => ({ ...answer, reply: answer.text })),
    ...deferred.filter(({ state }) => state !== 'not-applicable').map((each) => ({ ...each, reply: null })),
  ]
}

function needsTouching(area: Area, { facts, isNew }: Situation): Trait[] {
  const has = (...topics: FactTopic[]): boolean => facts.some(({ topic }) => topics.includes(topic))
  if (isNew || has(area)) return TOUCHED_BY[area]
  // A library or a command-line tool gets no database, screens or accounts because a request says "save" or "page".
  if (!has('back-end', 'front-end', 'data-store')) return []
  // Screens alone have nowhere to keep what is shared.
  if (area === 'back-end' && has('front-end') && !has('data-store', 'data-access')) return ['records', 'accounts']
  return TOUCHED_BY[area]
}

function signInByEmail({ traits, isNew }: Situation): string | null {
  const source = isNew && !traits.has('company-accounts') && traits.get('no-password')
  return source ? `${capitalised(source)}, and a link to sign in with has to be sent by email.` : null
}

/** How a question was answered, or that it was not. */
export function replyTo({ topic, reply }: { topic: Topic; reply: string | null }): string {
  const asked = ASKED[topic] ?? TOPIC_NAMES[topic].toLowerCase()
  return reply === null ? `The question of ${asked} was left open.` : `Asked ${asked}, ${youSaid(reply)}.`
}

/** Why an area has to be decided, in a sentence or two. Null when nothing touches it. */
export function whyOpen(area: Area, situation: Situation): string | null {
  const { traits, wishes, deferred, answers, facts, isNew } = situation
  if (deferred.some(({ topic, state }) => topic === TOPIC_OF[area] && state === 'not-applicable')) return null
  if (traits.has('no-server') && NEED_A_SERVER.includes(area)) return null

  const [need] = needsTouching(area, situation).flatMap((trait) => {
    const source = traits.get(trait)
    return source ? `${capitalised(source)}, so ${TRAIT_CLAUSES[trait]}.` : []
  })
  const wish = wishes.find(
    ({ option, avoided }) =>
      option?.area === area && !avoided && !factsOn(facts, area).some((fact) => fact.option === option.id),
  )
  const isGiven = isNew && !(area === 'data-store' && traits.has('no-server'))
  const cause =
    need ?? (area === 'email' ? signInByEmail(situation) : null) ?? (isGiven ? NEW_PRODUCT[area] : undefined)
  const doubted = answers.flatMap((each) => (each.certainty === 'doubtful' ? { ...each, reply: each.text } : []))
  const open = [...openQuestions(situation), ...doubted].find(({ topic }) => MATTER_OF[topic] === area)
  // Every change is checked somehow.
  if (!cause && !open && !wish && area !== 'testing') return null

  const own = answers.find(({ topic, citations }) => topic === TOPIC_OF[area] && citations.length === 0)
  const asked = own ? { topic: own.topic, reply: own.text } : open
  const isQuoted = asked?.reply && cause?.includes(youSaid(asked.reply).slice(1))
  const reply = asked ? !isQuoted && replyTo(asked) : wish && `${capitalised(wish.because)}.`
  return [cause, reply].filter(Boolean).join(' ') || 'Nothing said so far tells how this change will be checked.'
}
