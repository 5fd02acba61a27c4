import { capitalised } from '@/lib/engine/assessment/wording'
import type { Area } from '@/lib/engine/engineering/areas'
import type { Trait } from '@/lib/engine/engineering/catalogue/option'
import { factsOn } from '@/lib/engine/engineering/facts'
import type { Asked } from '@/lib/engine/interview/interview'
import { MATTER_OF, TOPIC_OF, youSaid, type Situation } from './situation'

/** What makes an area part of this work, and what follows from it. */
const TOUCHED_BY: Record<Area, Partial<Record<Trait, string>>> = {
  'back-end': { records: 'there are new rules to run on a server', outsiders: 'there is work for a server' },
  'data-store': { records: 'information has to be kept' },
  'front-end': { screens: 'there are screens to build', 'installed-app': 'it has to work on a phone' },
  access: { accounts: 'it has to know who someone is', 'company-accounts': 'it has to know who someone is' },
  'api-style': { outsiders: 'other software has to reach it', 'installed-app': 'a phone app has to reach it' },
  'background-jobs': {
    'timed-work': 'something has to happen while nobody is using it',
    'long-work': 'some work takes too long to wait for',
  },
  email: { email: 'it has to send email' },
  payments: { payments: 'it has to take money' },
  hosting: {},
  testing: {},
}

/** No new product can be built without settling these. */
const NEW_PRODUCT: Partial<Record<Area, string>> = {
  'back-end': 'The repository holds no product yet, and the other choices build on this one.',
  'data-store': 'The repository has no database yet.',
  'front-end': 'The repository has no screens yet.',
  hosting: 'Nobody can use it until it runs somewhere.',
  testing: 'The repository has no tests yet.',
}

const NEED_A_SERVER: Area[] = ['back-end', 'access', 'api-style', 'background-jobs', 'email', 'payments']

/** The questions that were put off, or that the person could not answer. */
export function openQuestions({ answers, deferred }: Situation): (Asked & { reply: string | null })[] {
  return [
    ...answers.filter(({ certainty }) => certainty === 'unknown').map((answer) => ({ ...answer, reply: answer.text })),
    ...deferred.filter(({ state }) => state !== 'not-applicable').map((each) => ({ ...each, reply: null })),
  ]
}

/** Why an area has to be decided, in a sentence or two. Null when nothing touches it. */
export function whyOpen(area: Area, situation: Situation): string | null {
  const { traits, wishes, deferred, answers, facts, isNew } = situation
  if (deferred.some(({ topic, state }) => topic === TOPIC_OF[area] && state === 'not-applicable')) return null
  if (traits.has('no-server') && NEED_A_SERVER.includes(area)) return null

  const [need] = (Object.entries(TOUCHED_BY[area]) as [Trait, string][]).flatMap(([trait, follows]) => {
    const source = traits.get(trait)
    return source ? `${capitalised(source)}, so ${follows}.` : []
  })
  const open = openQuestions(situation).find(({ topic }) => MATTER_OF[topic] === area)
  const own = answers.find(({ topic, citations }) => topic === TOPIC_OF[area] && citations.length === 0)
  const reply = own && `Asked “${own.question}”, ${youSaid(own.text)}.`
  const unanswered =
    open && (open.reply ? `Asked “${open.question}”, ${youSaid(open.reply)}.` : `“${open.question}” was left open.`)
  const wish = wishes.find(({ option, avoided }) => option?.area === area && !avoided)
  const isForeign = wish && !factsOn(facts, area).some(({ option }) => option === wish.option?.id)

  const isNeededAnyway = isNew && !(area === 'data-store' && traits.has('no-server'))
  const fresh = isNeededAnyway ? NEW_PRODUCT[area] : undefined
  // An existing product with no server is not given one because a request says "save".
  const lacksServer = !isNew && area === 'back-end' && factsOn(facts, area).length === 0
  const reason =
    (area === 'back-end' && isNew ? fresh : undefined) ??
    (lacksServer ? undefined : need) ??
    unanswered ??
    (isForeign ? `${capitalised(wish.because)}.` : undefined) ??
    fresh ??
    (area === 'testing' ? (reply ?? 'Nothing said so far tells how this change will be checked.') : undefined)
  if (!reason) return null
  const extra = unanswered ?? (own && !reason.includes(youSaid(own.text)) ? reply : undefined)
  return extra && extra !== reason ? `${reason} ${extra}` : reason
}
