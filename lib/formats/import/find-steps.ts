import type { Line } from '@/lib/formats/markdown/parse'
import { plain, type Outline } from './outline'
import { lineageOf, linesUnder, type Section } from './sections'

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

const NAME = `step|task|phase|milestone|stage|part|change|fix|commit|pr|batch|wave|slice|workstream|paso|passo|fase|etapa|étape|schritt|шаг|этап|задача|步骤|阶段|任务|ステップ|フェーズ|タスク`
const NUMBER = String.raw`(?:\d{1,4}[a-z]?(?:[-.]\d{1,4}[a-z]?){0,3}|[A-Z]\d{0,2}(?:\.\d{1,3})?)`
const NAMED = new RegExp(String.raw`^[^\p{L}\p{N}\x60]{0,6}(?:${NAME}) ?#?${NUMBER}(?![\p{L}\p{N}])[\s:：.)—–-]*`, 'iu')
const NUMBERED =
  /^[^\p{L}\p{N}`]{0,6}(?:\d{1,3}[a-z]?(?:\.\d{1,3}[a-z]?){0,3}(?:[.):、]| [—–-]|(?<=\.\d+)(?= ))|[A-Z]\d{0,2}[.)](?= ))\s*/u

export const withoutNumber = (title: string): string => title.replace(NAMED, '').replace(NUMBERED, '') || title

const isNamed = ({ title }: Section): boolean => NAMED.test(title)
const isNumbered = ({ title }: Section): boolean => NUMBERED.test(title)
const isAside = ({ purpose }: Section): boolean => purpose === 'checks' || purpose === 'background'
/** The nearest heading that tells decides, so "Changes" within "Summary" holds work, and "Risks" within "Plan" none. */
const purposeAround = (section: Section | null): Section['purpose'] =>
  lineageOf(section).find(({ purpose }) => purpose !== null)?.purpose ?? null
/** Numbered among the changes, "3. Tests" is one of them, where "Verification" only closes them. */
const isWorkItself = (section: Section): boolean =>
  !isAside(section) || (isNumbered(section) && /^(?:\w+ )?tests?$|^dependenc/i.test(withoutNumber(section.title)))

function endOf(section: Section, { sections, raw }: Outline): number {
  const next = sections.find(
    ({ heading, depth }) => heading && depth <= section.depth && heading.number > (section.heading?.number ?? 0),
  )
  return (next?.heading?.number ?? raw.length + 1) - 1
}

export function stepOfSection(section: Section, outline: Outline): Step[] {
  const { heading, title, parent } = section
  const group = parent && (isNamed(parent) || isNumbered(parent)) && parent.purpose === null ? parent.title : ''
  return heading ? [{ title, opening: heading, body: linesUnder(section), end: endOf(section, outline), group }] : []
}

/** A phase that has steps of its own is only their group. */
function leavesOf(section: Section): Section[] {
  const inner = section.children.filter((child) => isNamed(child) || (isNumbered(child) && isWorkItself(child)))
  const isGroup = inner.length > 0 && (inner.some(isNamed) || !/^\W*(?:step|task)/i.test(section.title))
  return isGroup ? inner.flatMap(leavesOf) : [section]
}

/** Runs of headings that could be the steps. Those called "Step" or "Phase" form one run, wherever each stands. */
function headingRuns({ sections }: Outline): Section[][] {
  const isInStep = (section: Section): boolean =>
    lineageOf(section.parent).some((each) => each.depth > 1 && isNamed(each))
  const named = sections.filter(
    (section, at) =>
      isNamed(section) &&
      !(at === 1 && section.depth === 1) &&
      !isInStep(section) &&
      !isAside(section.parent ?? section),
  )
  const numbered = sections
    .filter((section) => section.purpose === 'work' && !isInStep(section))
    .map(({ children }) => children.filter((child) => isNumbered(child) && isWorkItself(child)))
  return [named, ...numbered].map((run) => run.flatMap(leavesOf)).filter((run) => run.length > 0)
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
  const ofHeadings = (run: Section[]): Step[] => run.flatMap((section) => stepOfSection(section, outline))
  const work = sections.filter(({ purpose }) => purpose === 'work')
  const open = sections.filter((section) => purposeAround(section) === null || purposeAround(section) === 'work')
  const numberedIn = ({ children }: Section): Section[] =>
    children.filter((child) => isNumbered(child) && !isAside(child) && !/\bfiles\b/i.test(child.title))
  const namesFile = ({ heading }: Section): boolean => files.has(heading?.number ?? 0)
  const ways = [
    () => headingRuns(outline).map(ofHeadings),
    () => [
      ...work.map((section) => listedSteps(section, outline)),
      ...open.map((section) => ofHeadings(numberedIn(section))),
      ...open.map(({ children }) => ofHeadings(children.filter(namesFile))),
    ],
    () =>
      work
        .filter(({ title }) => /change|implementation|step|task|modif/i.test(title))
        .map(({ children }) =>
          ofHeadings(children.filter((child) => !isAside(child) && !/\bfiles\b/i.test(child.title))),
        ),
    () => open.map((section) => (section.depth < 2 ? listedSteps(section, outline) : [])),
  ]
  for (const way of ways) {
    const steps = fullest(way(), outline)
    if (steps.length > 0) return steps
  }
  return []
}
