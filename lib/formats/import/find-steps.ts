import { refuse } from '@/lib/engine/refusal'
import type { Line } from '@/lib/formats/markdown/parse'
import { formatCount } from '@/lib/text/wording'
import { plain, type Outline } from './outline'
import { leaningOf, lineageOf, linesUnder, type Section } from './sections'
import { isVerb } from './wording'

/** A piece of work in a document with no fixed format. */
export interface Step {
  title: string
  opening: Line
  body: Line[]
  /** The last line of the file that is its own, code included. */
  end: number
  /** The phase that it stands in. */
  group: string
}

/** Each way of finding steps compares headings with one another. */
const MOST_HEADINGS = 5_000
const WORDS = `step|task|phase|milestone|track|stage|part|change|fix|commit|pr|batch|wave|slice|workstream|paso|passo|krok|faza|fase|etapa|étape|schritt|шаг|этап|задача|步骤|阶段|任务|ステップ|フェーズ|タスク`
/** Spelled out in each case, since only a capital counts as a number: "Part A" has one, and "Fix a bug" none. */
const NAME = [WORDS, WORDS.toUpperCase(), WORDS.replace(/(?<=^|\|)./g, (first) => first.toUpperCase())].join('|')
const NUMBER = String.raw`(?: ?#?\d{1,4}[a-zA-Z]?(?:[-.]\d{1,4}[a-z]?){0,3}| [IVX]{2,4}| [A-Z]\d{0,2}(?:\.\d{1,3})?)`
const NAMED = new RegExp(String.raw`^[^\p{L}\p{N}\x60]{0,6}(?:${NAME})${NUMBER}(?![\p{L}\p{N}])[\s:：.)—–-]*`, 'u')
const NUMBERED =
  /^[^\p{L}\p{N}`]{0,6}(?:\d{1,3}[a-z]?(?:\.\d{1,3}[a-z]?){0,3}(?:[.):、]| [—–-]|(?<=\.\d+)(?= ))|[A-Z]\d{0,2}[.)](?= ))\s*/u

export const withoutNumber = (title: string): string =>
  title.replace(NAMED, '').replace(NUMBERED, '').replace(NAMED, '') || title

const isNamed = ({ title }: Section): boolean => NAMED.test(title.replace(/^\d{1,3}\. /, ''))
const isNumbered = ({ title }: Section): boolean => NUMBERED.test(title)
const isAside = ({ purpose }: Section): boolean => purpose === 'checks' || purpose === 'background'
/** The nearest heading that tells decides, so "Changes" within "Summary" holds work, and "Risks" within "Plan" none. */
const leaningAround = (section: Section): Section['purpose'] => lineageOf(section).map(leaningOf).find(Boolean) ?? null
const opensWithVerb = ({ title }: Section): boolean => isVerb(withoutNumber(title).split(' ')[0]?.toLowerCase() ?? '')
const listsFiles = (section: Section): boolean =>
  /^(?:\w+ ){0,2}files(?: \w+){0,4}$/i.test(withoutNumber(section.title)) && !opensWithVerb(section)
/** Numbered among the changes, "3. Tests" is one of them, where "Verification" only closes them. */
const isWorkItself = (section: Section): boolean =>
  !isAside(section) ||
  (isNumbered(section) && /^(?:\w+ )?tests?$|^dependenc/i.test(withoutNumber(section.title))) ||
  (section.parent !== null && isNamed(section.parent) && /^\d+\.\d/.test(section.title))

function endOf(section: Section, outline: Outline): number {
  const { parent } = section
  if (!parent) return outline.raw.length
  const next = parent.children[parent.children.indexOf(section) + 1]
  return next?.heading ? next.heading.number - 1 : endOf(parent, outline)
}

export function stepOfSection(section: Section, outline: Outline): Step[] {
  const { heading, title, parent } = section
  const group = parent && (isNamed(parent) || isNumbered(parent)) && parent.purpose === null ? parent.title : ''
  return heading ? [{ title, opening: heading, body: linesUnder(section), end: endOf(section, outline), group }] : []
}

const isCalledStep = ({ title }: Section): boolean => /^\W*(?:step|task)/i.test(title)

/** A phase that has steps of its own is only their group. */
function leavesOf(section: Section): Section[] {
  const inner = section.children.filter((child) => isNamed(child) || (isNumbered(child) && isWorkItself(child)))
  const isGroup = inner.length > 0 && (!isCalledStep(section) || inner.some(isCalledStep))
  return isGroup ? inner.flatMap(leavesOf) : [section]
}

const leansAside = (section: Section): boolean => /checks|background/.test(leaningOf(section) ?? '')
const numberOf = (title: string): number => Number(/^\D{0,20}(?:\d+\.)*(\d+)/.exec(title)?.[1])

/** Those called "Step" or "Phase" form one run, wherever each stands. */
function namedHeadings({ sections }: Outline): Section[] {
  const named = sections.filter((section, at) => {
    const around = lineageOf(section.parent).filter(({ depth }) => depth > 1)
    const isTitle = at === 1 && section.depth === 1
    return isNamed(section) && !isTitle && !around.some(isNamed) && !leansAside(section.parent ?? section)
  })
  // Phases are often gone through twice, once in outline and once as work.
  const labelOf = ({ title }: Section): string =>
    NAMED.exec(title.replace(/^\d+\. /, ''))?.[0]
      .replace(/\W+$/, '')
      .toLowerCase() ?? ''
  const isInWork = ({ parent }: Section): boolean => parent !== null && leaningAround(parent) === 'work'
  const worked = new Set(named.filter(isInWork).map(labelOf))
  const kept = named.filter((section) => isInWork(section) || !worked.has(labelOf(section)))
  const last = new Map(kept.map((section) => [section.title, section]))
  return kept.filter((section) => isCalledStep(section) || last.get(section.title) === section)
}

/** Its numbered headings, and within the work those of its plain subsections too. */
function numberedUnder(section: Section): Section[] {
  const own = section.children.filter((child) => isNumbered(child) && isWorkItself(child) && !listsFiles(child))
  if (own.length > 0 || section.purpose !== 'work') return own
  return section.children.filter((child) => !leansAside(child)).flatMap(numberedUnder)
}

/** Many documents number their chapters, from "1. Purpose" to "7. Risks", and those are no steps. */
function numbersChapters({ children }: Section): boolean {
  const numbered = children.filter(isNumbered)
  const background = numbered.filter(
    (child) => leaningOf(child) === 'background' && !isWorkItself({ ...child, purpose: 'background' }),
  )
  return background.length > 1 || (numbered[0] !== undefined && isAside(numbered[0]) && !isWorkItself(numbered[0]))
}

/** Headings that count with a word of their own, such as "Session 1" and "Session 2". */
function seriesUnder({ children }: Section): Section[] {
  const wordOf = ({ title }: Section): string | undefined =>
    /^\W{0,6}(\p{L}{1,20})[ -]?(?:\d{1,3}|[A-Z])\b/u.exec(title)?.[1]
  const word = children.map(wordOf).find(Boolean)
  const series = children.filter((child) => word !== undefined && wordOf(child) === word)
  return series.length > 1 && !/^(?:option|approach|alternative|scenario|case|v)$/i.test(word ?? '') ? series : []
}

/** Joins each run to the one before it where the count goes on, as under "High priority" and "Low priority". */
function continued(runs: Step[][], { raw }: Outline): Step[][] {
  const countOf = (step: Step | undefined): number => numberOf(raw[(step?.opening.number ?? 0) - 1] ?? '')
  const joined: Step[][] = []
  for (const run of runs.filter(({ length }) => length > 0)) {
    const last = joined.at(-1)
    if (last && countOf(run[0]) === countOf(last.at(-1)) + 1) last.push(...run)
    else joined.push([...run])
  }
  return joined
}

/** The steps that lines of one section open: numbered items, or bold lines that stand for headings. */
function listedSteps(section: Section, outline: Outline): Step[] {
  const { lines } = section
  const isBold = ({ text, kind }: Line): boolean =>
    kind !== 'item' && ((text.startsWith('**') && NUMBERED.test(plain(text))) || NAMED.test(plain(text)))
  const isItem = ({ kind, number, text }: Line): boolean =>
    kind === 'item' && (/^\s*\d/.test(outline.raw[number - 1] ?? '') || NAMED.test(plain(text)))
  const margin = lines.reduce((least, line) => (line.kind === 'item' ? Math.min(least, line.column) : least), Infinity)
  const openings = lines.some(isBold)
    ? lines.filter(isBold)
    : lines.filter((line) => isItem(line) && line.column === margin)
  const last = (section.children[0]?.heading?.number ?? endOf(section, outline) + 1) - 1
  return openings.map((opening, at) => {
    const end = (openings[at + 1]?.number ?? last + 1) - 1
    const own = lines.filter(({ number }) => number > opening.number && number <= end)
    const wrapped = opening.kind === 'item' ? own.findIndex(({ kind }) => kind !== 'more') : 0
    const title = [opening, ...own.slice(0, wrapped === -1 ? undefined : wrapped)].map(({ text }) => text).join(' ')
    return { title: plain(title), opening, body: own, end, group: '' }
  })
}

/** The rows of a table whose first column counts them. */
function tabledSteps({ lines }: Section): Step[] {
  return lines.flatMap((opening) => {
    const title = /^\| ?\d{1,3} ?\|([^|]+)\|/.exec(opening.text)?.[1]
    return title === undefined ? [] : { title: plain(title), opening, body: [], end: opening.number, group: '' }
  })
}

/** A phase is only a group also where bold lines such as "1.1" and "1.2" stand for the headings of its steps. */
function stepsOfLeaf(leaf: Section, outline: Outline): Step[] {
  const isGroup =
    !isCalledStep(leaf) &&
    leaf.lines.filter(({ text, kind }) => kind !== 'item' && /^\*\*\d+\.\d/.test(text)).length > 1
  return isGroup
    ? listedSteps(leaf, outline).map((step) => ({ ...step, group: leaf.title }))
    : stepOfSection(leaf, outline)
}

/** Whether one count runs through several of these parts. */
function spansParts(run: Step[], parts: Section[]): boolean {
  return parts.filter(({ lines }) => run.some(({ opening }) => lines.includes(opening))).length > 1
}

/** Of several runs of steps, such as the changes and then their order, the one that names most files is the work. */
function fullest(runs: Step[][], { files }: Outline): Step[] {
  const count = (steps: Step[]): number =>
    new Set(
      steps.flatMap(({ opening, body }) =>
        [opening, ...body].flatMap(({ number }) => files.get(number)?.map(({ path }) => path) ?? []),
      ),
    ).size
  const counted = runs.filter((run) => run.length > 0).map((run) => ({ run, count: count(run) }))
  return counted.sort((a, b) => b.count - a.count)[0]?.run ?? []
}

/** The steps of a document, by the first way of writing them that it uses. Empty when it has none. */
export function findSteps(outline: Outline): Step[] {
  const { sections, files } = outline
  if (sections.length > MOST_HEADINGS) {
    refuse('too_large', `A plan can have at most ${formatCount(MOST_HEADINGS)} headings. Divide it into several plans.`)
  }
  const ofHeadings = (run: Section[]): Step[] => run.flatMap(leavesOf).flatMap((leaf) => stepsOfLeaf(leaf, outline))
  const open = sections.filter((section) => !/checks|background/.test(leaningAround(section) ?? ''))
  const work = open.filter((section) => leaningOf(section) === 'work')
  const inWork = open.filter((section) => leaningAround(section) === 'work')
  const numbered = (within: Section[]): Step[][] => continued(within.map(numberedUnder).map(ofHeadings), outline)
  const listed = (within: Section[]): Step[][] =>
    continued(
      within.map((each) => listedSteps(each, outline)),
      outline,
    )
  const withoutChapters = open.filter((section) => !numbersChapters(section))
  const isStep = (section: Section): boolean =>
    isNumbered(section) && withoutChapters.includes(section.parent ?? section)
  const isOrder = ({ title }: Section): boolean => /\b(?:order|ordering|sequence|sequencing)\b/i.test(title)
  const namesFile = ({ heading, depth }: Section): boolean => depth > 1 && files.has(heading?.number ?? 0)
  // Among a document's chapters, only one that gives an order is a step.
  const isOrderedChapter = (section: Section): boolean =>
    isNumbered(section) && opensWithVerb(section) && !leansAside(section)
  const ways = [
    () => [
      ofHeadings(namedHeadings(outline)),
      ...numbered(work.filter((each) => !isStep(each) && !lineageOf(each).some(isNamed))),
    ],
    () => [
      ...numbered(withoutChapters),
      ...open.map(({ children }) => ofHeadings(children.filter(namesFile))),
      ...work.map(seriesUnder).map(ofHeadings),
      ...listed(work.filter((section) => !isOrder(section))),
    ],
    () => [
      ...listed(inWork).filter((run) => run.length > 1 && work.some(({ children }) => spansParts(run, children))),
      ...work
        .filter(({ title, purpose }) => purpose === 'work' && /change|implementation|step|task|modif/i.test(title))
        .map(({ children }) => ofHeadings(children.filter((child) => !leansAside(child) && !listsFiles(child)))),
    ],
    () => listed(inWork),
    () => work.map(tabledSteps),
    () => open.map(({ children }) => ofHeadings(children.filter(isOrderedChapter))),
    () => [
      ...open.map(seriesUnder).map(ofHeadings),
      ...listed(open.filter(({ depth }) => depth < 2 || files.size === 0)),
    ],
  ]
  for (const way of ways) {
    const steps = fullest(way(), outline)
    if (steps.length > 0) return steps
  }
  return []
}
