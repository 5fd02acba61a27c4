import { capitalised } from '@/lib/engine/assessment/wording'
import { hasFiniteVerb, isPlural, parameterOf, readInstruction, type Instruction } from './instruction'
import { participleOf, plainVerbOf, thirdPersonOf } from './verbs'
import { withoutStop } from './words'

const WISH = /\b(?:should(?:n['’]t)?|must|shall|ought to|needs? to|ha(?:s|ve) to|expect(?:ed)?)\b/i
const FAULT_VERB =
  /\b(crash(?:es)?|fails?|hangs?|freezes?|breaks?|throws?|raises|panics?|leaks?|ignores|loses|drops|times? out|flickers?|disappears?|overflows?|overlaps?|gets? stuck|incorrectly \w+|wrongly \w+|(?:returns|shows|gives|produces|generates|uses|reports)(?= (?:an? |the )?(?:wrong|incorrect|invalid|stale|duplicate|error|50\d|404)))\b/i
const FAULT_STATE =
  /\b(is|are|gets?) (?=(?:too|very|broken|slow|wrong|incorrect|missing|lost|ignored|stuck|duplicated|cut off|truncated|dropped|empty|blank)\b)(?:very )?/i
const FAULT_NOUN =
  /\b(?:crash(?:es)?|errors?|\w+Error|exceptions?|panics?|leaks?|races?|race conditions?|deadlocks?|regressions?|failures?|flicker(?:ing)?|hangs?|overflows?|warnings?|loops?|bugs?|issues?|segfault|dereference|mismatch(?:es)?|corruption|loss|recursion|off-by-one|XSS|injection)$/i

/** A plural before one of these is its name, as in "the routes command". */
const NAMED_PART = /^(?:command|endpoint|screen|tab|panel|menu|API)$/

const EXCESS =
  /^(?:the |an? )?(?:double|duplicated?|extra|infinite|endless|unnecessary|redundant|spurious|excessive|unwanted|unexpected|accidental)\b/i

/** Whether a sentence says what ought to be so. */
export function isWish(sentence: string): boolean {
  return WISH.test(sentence) && !/\?$|\bas expected\b/.test(sentence)
}

/** Whether a sentence reports something going wrong. */
export function isComplaint(sentence: string): boolean {
  const instruction = readInstruction(sentence)
  return instruction ? instruction.verb === 'fix' : !isWish(sentence) && remedyOf(sentence) !== null
}

/**
 * What can be seen once a sentence has been acted on, in its own words: "Hide the button" gives "The button is hidden".
 * Null where its grammar is not plain enough to turn safely.
 */
export function outcomeOf(sentence: string): string | null {
  const text = withoutStop(sentence.replace(/\?$/, ''))
  const instruction = readInstruction(text)
  const outcome = instruction ? resultOf(instruction) : isWish(text) ? fulfilled(text) : remedyOf(text)
  return outcome && capitalised(outcome)
}

/** "Sortable columns in the report" gives "Columns in the report are sortable". */
export function qualityOf(name: string): string | null {
  const [, stem = '', ending = '', thing] = /^([a-z]{3,})([ai]ble) ((?:[\w-]+ ?){1,7})$/i.exec(name) ?? []
  if (!thing || !(participleOf(stem) ?? participleOf(`${stem}e`)) || hasFiniteVerb(thing)) return null
  return capitalised(`${thing} ${be(thing)} ${stem.toLowerCase()}${ending}`)
}

const be = (subject: string): string => (isPlural(subject) ? 'are' : 'is')
const agreeing = (subject: string, verb: string): string => (isPlural(subject) ? verb : thirdPersonOf(verb))

function fulfilled(wish: string): string {
  return wish
    .replace(/^(?:I|we) (?:would )?expect(?:ed)? (?:that )?(?!.* to )/i, '')
    .replace(/^(?:I|we) (?:would )?expect(?:ed)? (?!to )(.+?) to /i, '$1 should ')
    .replace(/\b(?:should|must|needs? to) be able to\b/i, 'can')
}

function remedyOf(complaint: string): string | null {
  const turns: [RegExp, (...parts: string[]) => string][] = [
    [/^(?:can['’]?t|cannot|unable to|(?:it is )?(?:not |im)possible to) /i, () => 'it is possible to '],
    [/(?<=\S) (?:can['’]t|cannot|(?:is|are) unable to) /i, () => ' can '],
    [
      /(?<=\S) (?:does not|doesn['’]?t) (\w+ly |always )?(\w+)/i,
      (_, adverb = '', verb = '') => ` ${adverb}${thirdPersonOf(verb)}`,
    ],
    [/(?<=\S) no longer (?:seems to work|works)\b/i, () => ' works'],
    [/(?<=\S) (?:do not|don['’]t) /i, () => ' '],
    [/(?<=\S) (is|are)(?: not|n['’]t) /i, (_, verb = '') => ` ${verb} `],
    [/(?<=\S) not working\b/i, () => ' works'],
    [FAULT_STATE, (_, verb = '') => (/^get/.test(verb) ? `no longer ${verb} ` : `${verb} no longer `)],
    [
      new RegExp(`(?<=\\S )(?<!\\b(?:an?|the|to|of|on|line|page) )${FAULT_VERB.source}`, 'i'),
      (verb = '') => `no longer ${verb}`,
    ],
  ]
  // Only the main clause is turned: "when the file is not found" is a condition, not the fault.
  const start = /^(?:when|if|after|while)\b[^,]*, /i.exec(complaint)?.[0].length ?? 0
  const length = complaint.slice(start).search(/[,;] | (?:when|if|unless|after|while|because|that|which|but|so) |$/i)
  const main = complaint.slice(start, start + length)
  // A quoted message is the program's wording, and must stay as it is.
  const unquoted = main.replace(/`[^` ]*`|"[^" ]*"/g, 'x').split(/[`"“]/)[0] ?? ''
  const turn = turns.find(([pattern]) => pattern.test(unquoted))
  return turn ? complaint.slice(0, start) + main.replace(...turn) + complaint.slice(start + length) : null
}

function resultOf(instruction: Instruction): string | null {
  const { verb, object, rest, negated } = instruction
  const whole = `${object}${rest}`.trim()
  if (negated) return (participleOf(verb) && passive(instruction, 'not ')) ?? `the code does not ${verb} ${whole}`
  // "Parse and check the header" has one object for both verbs.
  const second = /^and /.test(object) ? readInstruction(whole.slice(4)) : null
  const both = second && passive(second, `${participleOf(verb) ?? verb} and `)
  if (both) return both
  if (/^(?:ensure|verify)$/.test(verb) || (verb === 'make' && /^sure /.test(object))) {
    return whole.replace(/^(?:sure )?(?:that )?/, '')
  }
  switch (verb) {
    case 'let': {
      const words = whole.split(' ')
      const after = /^(?:an?|the|each|every)$/i.test(words[0] ?? '') ? 1 : 0
      const plural = words.findIndex(
        (word, index) =>
          index >= after &&
          index < 3 &&
          (isPlural(word) || /^(?:me|us|\w+one)$/.test(word)) &&
          !NAMED_PART.test(words[index + 1] ?? ''),
      )
      const known = words.findIndex(
        (word, index) => index > after && index < 4 && (word === 'be' || plainVerbOf(word) === word),
      )
      const at = plural >= 0 ? plural + 1 : known >= 0 ? known : after + 1
      // In "Let users of the blog comment", nothing shows where the subject ends.
      if (/^(?:of|in|on|with|without|from|who|that)$/.test(words[at] ?? '')) return null
      const subject = words.slice(0, at).join(' ').replace(/^me$/, 'I').replace(/^us$/, 'we')
      return at < words.length ? `${subject} can ${words.slice(at).join(' ')}` : null
    }
    case 'allow':
    case 'enable':
      if (rest.startsWith(' to ') && !/^\w+ing /.test(object))
        return `${object ? `${object} can` : 'it is possible to'} ${rest.slice(4)}`
      if (/^\w+ing /.test(object)) return `${whole} is possible`
      return enabled(whole) ?? passive(instruction)
    case 'make': {
      const quality =
        /^(.+?) (\w+(?:able|ible)|optional|required|faster|smaller|larger|bigger|consistent|public|private|responsive|sticky|(?:more|less) \w+)$/.exec(
          object,
        )
      if (/^it possible$/.test(object)) return `it is possible${rest}`
      return quality?.[1] ? `${quality[1]} ${be(quality[1])} ${quality[2] ?? ''}${rest}` : null
    }
    case 'add':
    case 'implement':
    case 'introduce':
    case 'provide':
    case 'create':
    case 'build':
      return addition(instruction)
    case 'fix':
      if (FAULT_NOUN.test(object) || (EXCESS.test(object) && !hasFiniteVerb(whole))) return cessation(object, whole)
      if (/\btypos?$/.test(object)) return passive({ ...instruction, verb: 'correct' })
      return soundness(instruction) ?? remedyOf(whole)
    case 'prevent':
    case 'avoid':
    case 'stop':
      if (/^ from \w+ing\b/.test(rest)) return `${object} ${be(object)} no longer ${rest.slice(6)}`
      if (FAULT_NOUN.test(object))
        return `no ${object.replace(/^(?:an?|the) /, '')} ${agreeing(object, 'occur')}${rest}`
      return verb === 'avoid' ? passive(instruction) : null
    case 'keep': {
      const [, subject, doing] = /^(.+) (working|running|open|visible|alive|enabled)$/.exec(object) ?? []
      if (!subject || !doing) return passive(instruction)
      return `${subject} ${agreeing(subject, doing.endsWith('ing') ? 'keep' : 'stay')} ${doing}${rest}`
    }
    case 'improve':
    case 'refactor':
    case 'clean':
    case 'default':
    case 'give':
      return null
    default:
      return passive(instruction)
  }
}

/** "a URL with a blank path to take parameters" gives "a URL with a blank path can take parameters". */
function enabled(phrase: string): string | null {
  const to = [...phrase.matchAll(/ to (\w+) /g)].find(
    ([, verb = '']) => participleOf(verb) ?? /^(?:be|take|have)$/.test(verb),
  )
  return to ? `${phrase.slice(0, to.index)} can${phrase.slice(to.index + 3)}` : null
}

function addition(instruction: Instruction): string | null {
  const { object, rest } = instruction
  const supported = object === 'support' ? /^ for (.+)/.exec(rest)?.[1] : undefined
  if (supported)
    return resultOf(
      readInstruction(`support ${supported}`) ?? { verb: 'support', object: supported, rest: '', negated: false },
    )
  if (/^(?:the |an? )?(?:ability|way|possibility)$/.test(object) && rest.startsWith(' to '))
    return `it is possible${rest}`
  if (!isPlain(instruction)) return null
  const parameter = parameterOf(instruction)
  if (parameter) return `${parameter.taker} accepts ${parameter.name}${parameter.rest}`
  const holder =
    /^ to ((?:the|every|each|all|our) (?:(?!(?:so|that|when|for|with|to|and|in|on|which|using)\b)[^\s,]+ ?){1,4})(.*)$/.exec(
      rest,
    )
  if (holder?.[1]) {
    const subject = holder[1].trim()
    return `${subject} ${agreeing(subject, 'have')} ${object}${holder[2] ? holder[1].slice(subject.length) + holder[2] : ''}`
  }
  const [, owners] = /^ to ([a-z]+[^\Wsiu]s)$/.exec(rest) ?? []
  if (owners && /^an? /.test(object)) return `${owners} have ${object}`
  const [, doing] =
    /^ (?:that|which) ([a-z]+[^\Wsiu]s (?:an?|the|each|every|all|its|\S+(?!\S| (?:can|is|are)\b)).*)/.exec(rest) ?? []
  if (doing && /^an? /.test(object) && !/^(?:users|admins|members|owners|clients|customers) /.test(doing))
    return `${object} ${doing}`
  if (/^an? /.test(object)) return `there is ${object}${rest}`
  if (/^ to (?![A-Z`]|\S+$)/.test(rest))
    return `there ${isPlural(object) ? 'are' : /^[aeio]/.test(object) ? 'is an' : 'is a'} ${object}${rest}`.replace(
      / an? the /,
      ' the ',
    )
  return `${object} ${be(object)} available${rest.replace(/^ to (?=[A-Z`]|\S+$)/, ' in ')}`
}

/** "Fix the wrong total in the cart" gives "The total in the cart is no longer wrong". */
function soundness({ object, rest }: Instruction): string | null {
  const fault = /^(the |an? )?(wrong|incorrect|broken|missing|stale|invalid|inconsistent|flaky|slow) (.+)/i.exec(object)
  if (fault?.[3]) return `${fault[1] ? 'the ' : ''}${fault[3]} ${be(fault[3])} no longer ${fault[2] ?? ''}${rest}`
  const [, subject, doing] = /^((?:the |an? )\S+|\S*(?:[_`.]|[a-z][A-Z])\S*) (\w{3,}ing (?!of ).+)/.exec(object) ?? []
  return subject && doing ? `${subject} ${be(subject)} no longer ${doing}${rest}` : null
}

/** Whether a verb can go between the object and the rest without splitting a phrase or leaving a second verb behind. */
function isPlain({ object, rest }: Instruction): boolean {
  const isParticle =
    /^(?:up|out|off|down|back|it|them|this|those|how|what|whether|and|or)\b|\b(?:and|or|out|up|away|\w+ly)$/i.test(
      object,
    )
  const isQualified = /\S (?:not|\w{3,}(?<!e)ed|\w+ing (?:an?|the) .*)$/.test(object) || /^(?:,| \()/.test(rest)
  const hasSecondVerb = [...`${object}${rest}`.matchAll(/(?: and|&) (\w+) /g)].some(([, word = '']) =>
    participleOf(word),
  )
  return object !== '' && object.split(' ').length <= 7 && !isParticle && !isQualified && !hasSecondVerb
}

function passive(instruction: Instruction, not = ''): string | null {
  const { verb, object, rest } = instruction
  if (!isPlain(instruction)) return null
  // What follows belongs to the subject: "rows that are empty", and "quotes in a name" where they are handled.
  const isRelative = /^ (?:that|which|where) /.test(rest)
  if (isRelative || /^(?:handle|support)$/.test(verb) || (instruction.negated && rest.startsWith(' with '))) {
    const [, own = '', after = ''] =
      /^(.*?)((?: (?:when|whenever|if|unless|while|by|so|instead|via) .*)?)$/.exec(rest) ?? []
    const isClause =
      /^ (?:where|that (?:the|an?|it|they|their|there|this)) /.test(own) || /^(?:warn|notify|prompt|email)$/.test(verb)
    const isShort = own.split(' ').length <= 10 && !/[,;:(]| [–—-] /.test(own)
    if (isShort && !isClause) return `${object}${own} ${be(object)} ${not}${participleOf(verb) ?? verb}${after}`
    if (isRelative) return null
  }
  const recipient =
    /^(?:email|send|show)$/.test(verb) && /\S (?:an?|the|their) /.test(object) && !object.includes(' of ')
  return recipient ? null : `${object} ${be(object)} ${not}${participleOf(verb) ?? verb}${rest}`
}

/** "a crash in the cart when it is empty" gives "the crash in the cart no longer occurs when it is empty". */
function cessation(object: string, whole: string): string {
  const named = `the ${whole.replace(/^(?:an?|the) /, '')}`
  const end = named.search(/ (?:when|whenever|if|after|while|during|unless|before) |$/)
  return `${named.slice(0, end)} no longer ${agreeing(object, 'occur')}${named.slice(end)}`
}
