import type { Need } from '@/lib/engine/engineering/catalogue/option'
import { affirms, quoteOf, sentencesIn } from '@/lib/engine/engineering/cues'
import type { Answer } from '@/lib/engine/interview/interview'
import type { Topic } from '@/lib/engine/interview/topics'

const words = (source: string): RegExp => new RegExp(String.raw`\b(?:${source})\b`, 'i')

const CUES: Record<Exclude<Need, 'no-server' | 'private-data'>, RegExp> = {
  records: words(
    String.raw`sav(?:e|es|ed|ing)(?! (?:\w+ )?(?:time|money))|stor(?:es?|ed|ing)(?<!app stores?)|remember\w*|keeps? (?:a |the )?(?:track|list|record|history)|history|database|(?:new|a|the) (?:column|table)|book(?:s|ed|ings?)?|bookmark\w*|favou?rites?|reserv\w+|subscribes?|comments? on|uploads?|mark\w* (?:\w+ ){0,3}as|place\w* an order`,
  ),
  screens: words(
    'pages?|screens?|buttons?|click\\w*|taps?|press(?:es)?|forms?|dashboard|website|web app|menu|dialog|sees?|picks?|shown|dark mode',
  ),
  accounts: words(
    String.raw`(?:sign|log)(?:s|ed|ged|ing|ging)?[- ]?(?:in|up)|logins?|passwords?|permissions?|authenticat\w+|SSO|(?:their|an|user) accounts?|only (?:the |their |an? )?\w+ (?:can|may)`,
  ),
  'company-accounts': words('SSO|single sign[- ]on|(?:google|microsoft|work|company) (?:accounts?|logins?)'),
  'no-password': words(
    String.raw`(?:no|without(?: an?| any)?|(?:don['’]?t|do not) want(?: an?| any)?|hate) passwords?(?! (?:is|are|should|may|must|in|resets?)\b)|passwordless|(?:magic|sign-in|login) links?`,
  ),
  outsiders: words('APIs?|endpoints?|webhooks?|other (?:software|programs|systems)'),
  'timed-work': words(
    String.raw`remind\w*|(?:every|each) (?:hour|day|night|morning|evening|week|month|\w+day)|(?:nightly|daily|weekly|monthly|hourly) (?:\w+ )?(?:e-?mails?|digests?|reports?|summar\w+|jobs?|backups?)|digest|the (?:day|night|evening) before|scheduled|cron|expires?`,
  ),
  'long-work': words(
    String.raw`in the background|background jobs?|(?:bulk|large|big) (?:imports?|exports?|uploads?|files?)|takes? (?:a while|a long time|minutes)|transcod\w+|retr(?:y|ies|ied)`,
  ),
  email: words(
    String.raw`^e-?mail(?! address)|(?:to|should|will|and) e-?mail (?!address)\w+|(?:by|via|an?|the|sends?|gets?|receives?|confirmation|reminder|weekly|daily|monthly) e-?mails?(?! address)|e-?mail(?:ed|s? (?:them|me|us|people|the|for|reminders?|digest|summary|notifications?))|newsletter`,
  ),
  texts: words(
    String.raw`SMS|text messages?|texted|(?:by|via) text|(?:gets?|sends?|receives?) (?:\w+ )?(?:a text|texts)(?! (?:box|field|file|area|editor|summary|version))|texts? (?:them|me|us|people)|^(?:just |only )?texts(?= and |[.,]|$)`,
  ),
  payments: words(
    String.raw`pay(?:s|ing)? (?:online|by card|with (?:a |their )?card|for|a deposit|upfront)|(?:card|online) payments?|takes? payments?|credit cards?|checkout|refunds?|paid (?:plan|tier|subscription)s?|stripe|paypal`,
  ),
  'installed-app': words('(?:native|iphone|ios|android|mobile|phone) app|app stores?|offline|push notifications?'),
  'live-updates': words('real[- ]?time|live (?:updates?|chat)|chat|without (?:reloading|refreshing)'),
  crowds: words(
    String.raw`(?:millions?(?: of)?|hundreds of thousands of|\d{3},?000|\d{3}k) (?:\w+ )?(?:people|users|customers|visitors|requests)`,
  ),
}

/** These tell of today's troubles, of the team or of roads not taken, and not of what to build. */
const NOT_ABOUT_THE_PRODUCT: Topic[] = [
  'name',
  'problem',
  'audience',
  'team',
  'hasBackend',
  'deployment',
  'infrastructure',
  'decisionReason',
  'decisionAlternatives',
]
/** "Every evening" in these says when people come, not when the product should act. */
const ABOUT_HABITS: Topic[] = ['performance', 'actorAbilities', 'actors', 'flowSteps']

/** Any answer to these but a no is itself the need. */
const NEED_ASKED: Partial<Record<Topic, Need>> = {
  flowData: 'records',
  dataModel: 'records',
  api: 'outsiders',
  access: 'accounts',
  security: 'private-data',
}

function saysNo(text: string): boolean {
  return /^\W*(?:no(?! passwords?)|nope|nah|none|nothing|nobody|not really|not for now|not yet|i (?:don['’]?t|do not) think so)\b/i.test(
    text,
  )
}

/** What the product has to do, each with the words that say so. `texts` are further descriptions of it. */
export function needsOf(answers: Answer[], texts: string[]): Map<Need, string> {
  // An answer that the repository filled in tells what there is, not what is wanted.
  const given = answers.filter(
    ({ topic, certainty, citations }) =>
      certainty !== 'unknown' && citations.length === 0 && !NOT_ABOUT_THE_PRODUCT.includes(topic),
  )
  const needs = new Map<Need, string>()
  const refused = new Set<Need>()
  for (const { topic, text } of given) {
    const need = NEED_ASKED[topic]
    if (need && !saysNo(text) && !needs.has(need)) needs.set(need, quoteOf(text))
    if (need && need !== 'records' && saysNo(text)) refused.add(need)
  }
  for (const { topic, text } of [...given, ...texts.map((each) => ({ topic: null, text: each }))]) {
    for (const sentence of sentencesIn(text)) {
      for (const [need, cue] of Object.entries(CUES) as [Need, RegExp][]) {
        const isHabit = need === 'timed-work' && topic && ABOUT_HABITS.includes(topic) && !/remind/i.test(sentence)
        if (!needs.has(need) && !refused.has(need) && !isHabit && affirms(sentence, cue))
          needs.set(need, quoteOf(sentence))
      }
    }
  }
  return needs
}
