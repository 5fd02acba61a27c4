import { FILLER, type Voice } from './cliff-signals'

/** A phrase with the rest of its sentence, as plain words. `before` ends with a space and `after` starts with one. */
export interface Setting {
  before: string
  phrase: string
  after: string
}

const words = (source: string): RegExp => new RegExp(source, 'u')

const PEOPLE =
  '(?:they|he|she|who|people|everyone|nobody|someone|staff|(?:user|customer|client|visitor|guest|member|patient|student|parent|driver|buyer|seller|shopper|owner|manager|admin|employee|agent|teacher|tenant|volunteer|player|reader|worker|hire|bot|chatbot|assistant)s?)'
const SAYING =
  '(?:say|says|said|saying|repl(?:y|ies|ied|ying)|respond(?:s|ed|ing)?|answer(?:s|ed|ing)?|tell(?:s|ing)?|told|ask(?:s|ed|ing)?|writ(?:e|es|ing)|wrote|typ(?:e|es|ed|ing)|complain(?:s|ed|ing)?|admit(?:s|ting)?|hear(?:d|ing)?|thinks|(?<=(?:they|people|[^ ]s) )(?:think|wonder|feel like)|(?:email|message|question|comment|call|ticket|review|thing|repl(?:y|ie)|answer|feedback|request|quer(?:y|ie))s? (?:like|such as)|(?:shows?|displays?|prints?|returns?|reads?|sends?)|(?:selects?|clicks?|taps?|press(?:es)?|ticks?|(?<!(?:^|[,]|you|please|so) )(?:pick|choose)|picks|chooses|(?<!(?:^|please) )notes?|marks?|marked|votes?|enters?)|labell?ed|called|named|titled|(?:title|heading|caption|placeholder|tooltip|prompt|subject|banner|phrase|message|text|word|label|button|option|slogan|tagline|headline|complaint|name|status)s?(?: (?:is|are|was|(?:will|would|should|could) be))?)'
const REPORTING = words(
  ` ${SAYING} (?:(?:me|us|them|it|you|back|that|this|is|with|on|as|the \\w+|an? \\w+|something|things|stuff|like|such as|either|sorry|politely|[,:]) ){0,4}$`,
)
const OWN_SAYING = words(
  `(?: (?:i|we) (?:(?:would|will|must|can|have to|have got to|need to|am going to|am|should|only|to|hate|already) ){0,3}(?:say|said|saying|admit|answer|tell you|told you)|(?:^|[,:]| my| the| short| honest| real) (?:answer|name|status)|(?:sorry|safe|fair|hard|have) to say) (?:(?:that|is|[,:]) )*$`,
)
const NAMED_THING = words(
  '^ is one of |^ (?:as an? |is an? (?:valid )?)?(?:buttons?|options?|answers?|choices?|responses?|repl(?:y|ies)|check ?box(?:es)?|box|links?|labels?|tags?|status|state|columns?|category|pile|folder|votes?|message|mode|feature|screen|page)(?: |$)',
)
const CHOICE = '(?:yes|no|agree|disagree|going|not going|true|false|accept|decline|attending)'
const AMONG_CHOICES = words(
  ` ${CHOICE} (?:[,/]|or) (?:\\w+ [,/] )?${CHOICE} (?:(?:[,/]|or|and|maybe|i am|i) )+$| (?:options|choices|buttons|answers|statuses) (?:are|include|like|:) .*$| ${CHOICE} (?:/|or) $`,
)
const BEFORE_CHOICES = words(`^ (?:/|or) ${CHOICE} `)
const SUPPOSING = words(
  ' (?:if|when|whenever|unless|once|until|(?:after|before)(?! that| this)|in case|(?<!is )where|whether|while|so that|suppose|imagine|every time|sometimes) (?:(?!(?:[,:]|but|then|so|comes to|honest) )\\S+ ){0,3}$',
)
const DENIED = words(
  ' (?:not|never|nor|hardly|no longer|nothing(?: here)? is) (?:(?:that|like|as if|because|saying|mean|true|say|at all|let|want|be|going to|think (?:it|this|that) is) ){0,3}$',
)
const PAST = words(
  ' (?:was|were|had|used to (?:be|have|think|feel)|felt|thought (?:\\w+ ){1,2}(?:was|would be)) (?:a |all )?$',
)
const USER_STORY = words(`^ as an? (?:\\w+ )?${PEOPLE} `)

/** What follows shows that the speaker faces a choice, and is not telling of a day's trouble. */
const OPEN_CHOICE = words(
  ' (?:yet|should|best|better|means?|how to|deploy\\w*|(?:we|i) (?:need|want|would|will)|to (?:use|pick|choose|build|host|store|say|answer|put|start|begin)|(?:that|this|it) (?:is|works|would|will)|tech\\w*|data ?(?:base|store)s?|servers?|hosting|hosted|api|back ?end|frameworks?|cloud|stack|stored|security|architecture) ',
)
const HAS_OBJECT = words('^ (?:who|what|which|where|when|why|how|if|whether|the|their|our|my|about|of) \\w')
const TELLS_OF_TROUBLE = words(
  ' (?:problem|trouble|issue|pain) is | (?:today|right now|at the moment|often|usually|half the time|(?:every|each|most) \\w+|until|unless|without \\w+ing) ',
)
const FIGURE_OF_SPEECH = words(
  '^ (?:about you |of (?:any|a|an|another) |any(?:one|body) |a single |how many times |why (?:\\S+ ){0,8}but |how (?:\\w+ )?(?:lived|managed|coped) )',
)
const ABOUT_OTHERS = words(` ${PEOPLE} (?![,:]|and |or |$)`)
const ENDS_WITH_OTHERS = words(` ${PEOPLE} $`)
/** "Um and uh" are words being talked about. Someone who hesitates does not join them with "and". */
const JOINED_FILLERS = words(`^${FILLER} (?:and|or) ${FILLER} `)
const ENDS_WITH_JOINED_FILLERS = words(` ${FILLER} (?:and|or) ${FILLER}$`)
const LEAD_IN =
  '(?:^|[,:/]| (?:and|but|so|or|because|cos|though|although|eh|ugh|gosh|god|wow|haha|man|hey|like|afraid|ok|okay|yeah|yes|no|oh|ah|sorry|tbh|honest|lol|u+m+|h+m+|u+h+|please|maybe|guess|then|now))'
const STARTS_CLAUSE = words(`${LEAD_IN} $`)
const ENDS_A_LIST = words(' \\w+ , (?:\\w+ ){1,2}(?:, )?(?:or|and) $')
const SPEAKER_HAS = words(
  ' (?:i|we) (?:(?:have|hav|am|are|got|feel|would|do|a|kind of|afraid|as|so|all|personally|probably|too) ){0,3}$',
)
const SHARED_SUBJECT = words(`${LEAD_IN} (?:(?:have|am|got) ){1,2}$`)
const OTHER_SUBJECT = words(
  ' (?:\\d+|have|has|having|got|is|are|be|being|been|feels?|feeling|seems?|looks?|gets?|left|with|who|often|usually|them|as|an?|the|of|for|to|remains?) (?:(?:a|so|often|usually|always|all) )?$',
)
const ADDRESSES_US = words(
  `(?:${LEAD_IN}| (?:it|that|this|one|part|rest|stuff) (?:is|will be|would be)(?: all| for| probably)?| (?:i|we) (?:(?:will|would|am|are|can|think|guess|happy|glad|fine|ok|okay|to|rather|prefer|have|going|gonna|need|want|like|love|must|should|probably|happily|gladly|say|suppose|afraid|you|it|if) ){0,5}(?:let |with |leave \\w+ )?|${LEAD_IN} (?:can|could|would|will)(?: you)?| why do not| (?:is (?:that|this) something|happy for|fine for|best if|better if|easier if|rather|prefer)|(?:happy|fine|ok|good) (?:with|to(?: let)?)| (?:feel free to|go ahead and)| you(?: (?:can|should|will|guys))?) ?(?:(?:go with|use|do|pick|choose|let us go with|let us do) )?$`,
)
const USERS_YOU = words(
  '^ (?!.* (?:i|we|me|best) ).* (?:your|you (?:want|like|pay|book|get|see|are)|(?:and|then) (?:the|it|pay|click|press|tap)) |^ as (?:an?|the) (?!expert)',
)
const WALKING_THROUGH = words(
  ' (?:you (?!know|are the|can see|think)\\w+ .*(?:,|and|then)|first|next|then) $|(?:app|screen|page|step) (?:,|:) $',
)

function isOwnFirstPerson({ before, phrase, after }: Setting): boolean {
  if (USER_STORY.test(before) || FIGURE_OF_SPEECH.test(after)) return false
  if (/ (?:an?|the) $/.test(before)) return false
  if (OPEN_CHOICE.test(after)) return true
  if (/ (?:lost|stuck|confused)$/.test(phrase) && /^ (?:in|with|between|\w+ing) /.test(after)) return false
  if (!HAS_OBJECT.test(after)) return true
  // "We don't know who has paid" is the problem that the product is to solve.
  const isGroupsTrouble = /^we (?:do not|have no)/.test(phrase) && !after.startsWith(' about ')
  return !isGroupsTrouble && !TELLS_OF_TROUBLE.test(before + after)
}

function isOwnFragment(setting: Setting): boolean {
  const { before, phrase, after } = setting
  const speaker = SPEAKER_HAS.exec(before)
  if (speaker) {
    const whole = { before: before.slice(0, speaker.index + 1), phrase: speaker[0].trimStart() + phrase, after }
    return isSaidInEarnest(whole) && isOwnFirstPerson(whole)
  }
  // "Small, large and not sure" lists the choices of a form.
  if (ENDS_A_LIST.test(before) && after.trim() === '' && !/ (?:i|we) /.test(before)) return false
  const needsSubject = /^(?:do|have) /.test(phrase)
  const isOthers = ABOUT_OTHERS.test(before) && !/ i /.test(before)
  if (SHARED_SUBJECT.test(before) || (needsSubject && / and $/.test(before))) {
    return / (?:i|we) /.test(before) ? !isOthers : /^ (?:\w+ )?(?:, )?(?:(?:have|am|got) )*$/.test(before)
  }
  if (needsSubject ? !STARTS_CLAUSE.test(before) : OTHER_SUBJECT.test(before)) return false
  if (!isOthers || / but $/.test(before)) return true
  return (
    STARTS_CLAUSE.test(before) &&
    (!HAS_OBJECT.test(after) || OPEN_CHOICE.test(after) || /^ (?:who|what) else /.test(after))
  )
}

function isRequestToUs({ before, phrase, after }: Setting): boolean {
  if (phrase === 'take it from here' && / (?:i|we) (?:will |can )?$/.test(before)) return false
  const isGeneral = /^(?:you (?:can )?(?:decide|choose|pick)|up to you|(?:do )?whatever you (?:want|like))/.test(phrase)
  if (isGeneral && (USERS_YOU.test(after) || (WALKING_THROUGH.test(before) && !/ i /.test(before)))) return false
  // A topic may come first, as in "hosting is up to you" and "for the database you decide".
  const followsTopic = /^ (?:(?:for|on|about) (?:\S+ ){1,3}|(?:\S+ ){1,4}(?:is|are) (?:all )?)$/.test(before)
  const followsDoubt = / (?:know|idea|sure|mind|care|clue) $/.test(before)
  return ADDRESSES_US.test(before) || followsDoubt || (followsTopic && !/ (?:lets?|helps?) $/.test(before))
}

/** Not reported, named as a button, or listed among the choices of a form. */
function isSpoken({ before, after }: Setting): boolean {
  if (REPORTING.test(before) && !OWN_SAYING.test(before)) return false
  return !NAMED_THING.test(after) && !AMONG_CHOICES.test(before) && !BEFORE_CHOICES.test(after)
}

/** Spoken, and neither supposed, denied nor in the past. */
function isSaidInEarnest(setting: Setting): boolean {
  const { before } = setting
  const isPolite =
    / (?:would (?:prefer|like|rather|love)(?: it)? if|(?:best|better|easier|fine|great|happy) if|why do not) $/.test(
      before,
    )
  return isSpoken(setting) && (isPolite || !(SUPPOSING.test(before) || DENIED.test(before) || PAST.test(before)))
}

/** Whether the phrase says that the speaker does not know, and not that someone else does not. */
export function isOwnVoice(voice: Voice, setting: Setting): boolean {
  if (!isSaidInEarnest(setting)) return false
  switch (voice) {
    case 'first-person':
      return isOwnFirstPerson(setting)
    case 'fragment':
      return isOwnFragment(setting)
    case 'request':
      return isRequestToUs(setting)
    case 'alone':
      return STARTS_CLAUSE.test(setting.before) && !ABOUT_OTHERS.test(setting.before)
    case 'about-me':
      return !/ (?:roof|hangs?|hanging|shelf) $/.test(setting.before)
  }
}

/** "Drivers might be offline" is a fact about drivers, and no hedge. */
export function isOwnHedge(setting: Setting): boolean {
  const { before, phrase, after } = setting
  const isAboutOthers = /^(?:might|could) /.test(phrase) && ENDS_WITH_OTHERS.test(before)
  const isNamed =
    / (?:an?|the) $/.test(before) ||
    JOINED_FILLERS.test(phrase + after) ||
    ENDS_WITH_JOINED_FILLERS.test(before + phrase)
  return isSpoken(setting) && !isAboutOthers && !isNamed
}
