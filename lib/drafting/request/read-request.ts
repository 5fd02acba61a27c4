import { withoutOpening } from '@/lib/engine/assessment/title'
import { sentencesOf } from '@/lib/text/wording'
import { readInstruction } from './instruction'

/** What the heading or label above a statement says it is. */
export type Section = 'body' | 'criteria' | 'expected' | 'actual' | 'steps' | 'aside'

/** A sentence or a list item of a request. */
export interface Statement {
  text: string
  section: Section
  listed: boolean
}

interface Labelled {
  section: Section
  rest: string
}

const SECTIONS: [Section, RegExp][] = [
  [
    'criteria',
    /^(?:(?:acceptance|success) criteri(?:a|on)\b.*|criteria|done when|definition of done|requirements|goals?|ac)$/i,
  ],
  [
    'expected',
    /^(?:(?:expected|desired|intended)(?: \w+)?|what (?:did you|you|i) expect.*|what is expected|what should happen|describe the solution.*|proposed (?:solution|behaviou?r))$/i,
  ],
  ['actual', /^(?:(?:actual|observed|current)(?: \w+)?|what (?:is )?(?:actually )?happen(?:s|ed|ing).*)$/i],
  ['steps', /^(?:(?:steps?|how|code|steps\/code) (?:to|for) reproduc\w+.*|to reproduce|repro\w*(?: steps)?|steps)$/i],
  [
    'aside',
    /^(?:environment.*|(?:\w+ )?versions?|system.*|os|platform|browser|logs?|screenshots?|additional \w+|checklist|validations|out of scope|non-goals|.*alternatives.*|notes?|workaround)$/i,
  ],
  [
    'body',
    /^(?:(?:bug |problem )?(?:summary|description)|title|problem|background|context|overview|motivation|why|describe the \w+|bug(?: report)?|feature(?: request)?|is your feature request.*)$/i,
  ],
]
const ITEM = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?|^\s*・/
/** A label with no colon after it. */
const BOLD_OPENING = /^\*\*([^*:]{2,40})\*\* (?=\p{Lu})/u
const TRAILER = /^(?:[\w-]+-by:|(?:closes|fixes|resolves|refs?|see|ref):? (?:#|https?:)\S+|thanks?\b|https?:\S+$)/i
/** As in "parser: accept tabs". */
const AREA_PREFIX = /^(?:[a-z][\w/.()-]{0,40}: |\[[A-Z]{2,5}\]:? )(?=\S+ \S)/
const REFERENCE =
  / ?\((?:(?:fix(?:es)?|closes?|resolves?|refs?|see):? )?[\w/-]*#\d+(?:, #\d+)*\)|\.? (?:fixes|closes) #\d+\.?$/gi
/** Leads into a list of what people do today, or of links, and so not of what is wanted. */
const BACKGROUND_LIST =
  /\b(?:work-?arounds?|(?:I|we)(?: have|['’]ve)? tried|alternatives)\b.*:$|^(?:tickets|references|links|related(?: \w+)?|see also):$/i
/** Without its opening it would not say who wants it. */
const USER_STORY = /^as an? /i
const EXPECTATION = /^(?:the )?(?:expected|desired|intended) (?:behaviou?r|result) (?:is|would be) (?:to|that) /i
const PROGRAM_TEXT =
  /^\s*(?:>>>|\$ |Traceback \(|File ".*", line \d|at \S+ ?\(.*:\d+|at \S+:\d+|In \[\d|Out ?\[\d|(?:from \S+ )?import \S+(?:$|,| as | from )|(?:def|class|func|fn) \w+[(:]|[\w.[\]]+ ?= ?\S|[\w.]+(?:Error|Exception): |[|@<}\])])|[{};]\s*$|^\s*[\w.]+\(.*\)\s*$|^(?:\t| {4})/

/** The prose of a request, without its code, traces and template comments. */
export function readRequest(request: string): Statement[] {
  const prose = request.replace(/^[ \t]*(```|~~~)[^]*?(?:^[ \t]*\1|$(?![^]))|<!--[^]*?(?:-->|$(?![^]))/gm, '\n')
  const blocks: Statement[] = []
  let section = 'body' as Section
  let open: Statement | null = null
  let inBackground = false
  let criteriaDepth = Infinity

  for (const whole of prose.split(/\r\n?|\n/)) {
    const raw = whole.slice(0, 5_000)
    const listed = ITEM.test(raw)
    const line = raw
      .replace(ITEM, '')
      .replace(BOLD_OPENING, (whole, name: string) => (!listed && labelOf(name) ? `${name}: ` : whole))
      .replace(/(?<=\w)\\_/g, '_')
      .replace(/\*\*|!\[[^\]]*\]\([^)]*\)/g, '')
    // In a list of criteria, "Logs: none holds a token" is one of them.
    const labelled: Labelled | null = listed && section === 'criteria' ? null : labelOf(line)
    const text = (labelled?.rest ?? line)
      .replace(/^\s*[#>]+\s+/, '')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
    const isHeading = /^#+\s/.test(raw) && blocks.length > 0
    const depth = /^#+(?=\s)/.exec(raw)?.[0].length ?? Infinity
    if (labelled?.section === 'criteria') criteriaDepth = depth
    const isSubheading: boolean = isHeading && section === 'criteria' && depth > criteriaDepth
    if (labelled || isHeading) section = labelled?.section ?? (isSubheading ? 'criteria' : 'body')

    const isProgram = blocks.length > 0 && !listed && !labelled && PROGRAM_TEXT.test(raw)
    if (!/\p{L}/u.test(text) || isProgram || TRAILER.test(text) || (isHeading && !labelled)) {
      open = null
    } else if (open && !listed && !labelled && continues(open.text, text)) {
      open.text += ` ${text}`
    } else {
      if (!listed) inBackground = false
      open = { text, section: inBackground ? 'aside' : section, listed }
      blocks.push(open)
    }
    if (labelled || isHeading) inBackground = false
    else if (open && !open.listed) inBackground = BACKGROUND_LIST.test(sentencesOf(open.text.slice(-300)).at(-1) ?? '')
  }
  return blocks.flatMap((block) =>
    (block.listed ? [block.text] : sentencesOf(block.text)).flatMap((text) => {
      if (block.section === 'criteria' && block.listed) return { ...block, text }
      const labelled = labelOf(text)
      const said = labelled?.rest ?? text
      const kept = (USER_STORY.test(said) ? said : withoutArea(withoutOpening(said))).replace(REFERENCE, '')
      if (block.section === 'body' && block !== blocks[0] && EXPECTATION.test(kept))
        return { ...block, text: kept.replace(EXPECTATION, ''), section: 'expected' as const }
      return kept ? { ...block, text: kept, section: labelled?.section ?? block.section } : []
    }),
  )
}

/** A capital, as in "Parser: Accept tabs", marks an area only before an instruction. */
function withoutArea(text: string): string {
  const [, ask] = /^[A-Z][\w-]{1,30}: (.+)/.exec(text) ?? []
  return ask && readInstruction(ask) ? ask : text.replace(AREA_PREFIX, '')
}

export function textsOf(statements: Statement[], section: Section): string[] {
  return statements.filter((statement) => statement.section === section).map(({ text }) => text)
}

/** The request as it was typed, less these statements and the label that led into them. */
export function requestWithout(request: string, statements: Statement[]): string {
  const texts = statements.map(({ text }) => text)
  const isLeftOut = (part: string): boolean => {
    const text = readRequest(part)[0]?.text
    return text === undefined ? labelOf(part.replaceAll('**', ''))?.section === 'criteria' : texts.includes(text)
  }
  // A wrapped item is one statement, so its lines go together.
  const lines = request.split(/\r?\n(?![ \t]+[\p{L}`(])/u)
  const kept = lines.flatMap((line) => {
    const sentences = ITEM.test(line) ? [line] : line.split(/(?<=[.!?]) /)
    const rest = sentences.filter((sentence) => !isLeftOut(sentence))
    return rest.length > 0 ? rest.join(' ') : []
  })
  return kept.join('\n').trim()
}

function labelOf(line: string): Labelled | null {
  const [label = '', ...rest] = line.replace(/^[\s#]+/, '').split(/:(?=\s|$)/)
  const name = label.trim().replace(/[?.]$/, '')
  const section = name.length > 80 ? undefined : SECTIONS.find(([, pattern]) => pattern.test(name))?.[0]
  // "browser: keep tabs open" is a commit's prefix, not a section.
  if (!section || (section === 'aside' && rest.length > 0 && /^\p{Ll}/u.test(name))) return null
  return { section, rest: rest.join(':').trim() }
}

/** Whether a line is the rest of a hard-wrapped one. */
function continues(before: string, line: string): boolean {
  return (
    !/[.!?:。]$/.test(before) &&
    before.length > 40 &&
    (/^[\p{Ll}`("]/u.test(line) || /(?:,| (?:the|a|of|to|in|and))$/.test(before))
  )
}

/** Identifiers that the text spells as code, in order of appearance. */
export function symbolsIn(text: string): string[] {
  const quoted = [...text.matchAll(/`([\w$.:#-]{3,80})(?:\(\))?`/g)].map(([, symbol = '']) => symbol)
  const shaped = text
    .replace(/https?:\S+/g, '')
    .match(/\b(?:[A-Za-z]{1,5}[a-z\d]+[A-Z][A-Za-z\d]+|[A-Za-z\d]+(?:_[A-Za-z\d]+)+)\b/g)
  return [...new Set([...quoted, ...(shaped ?? [])])].filter((symbol) => symbol.length <= 80)
}
