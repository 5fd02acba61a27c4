import type { Line } from '@/lib/formats/markdown/parse'

/** The part of a file under one heading. The root has no heading, and holds what stands above the first. */
export interface Section {
  heading: Line | null
  /** Its heading's words, without emphasis. */
  title: string
  depth: number
  parent: Section | null
  children: Section[]
  /** Up to its first subsection. */
  lines: Line[]
  /** Whether it holds the work, says how to check it, or only surrounds it. Null when its heading does not tell. */
  purpose: 'work' | 'checks' | 'background' | null
}

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/))

const KEY_WORDS = {
  checks: setOf(`verification verify validation validate testing test acceptance success criteria done checklist check
    qa review status gate smoke`),
  background: setOf(`context background overview summary problem goal objective purpose motivation why risk alternative
    question assumption note reference decision consideration constraint cause scope future rollback requirement finding
    prerequisite dependency dependencie principle tradeoff trade appendix state behavior behaviour metric follow edge baseline
    benefit log discoverie retrospective option estimate effort timeline delegation limitation`),
  work: setOf(`change implementation implement step task todo plan approach solution fix fixe work phase milestone workstream
    modification modify edit roadmap execution migration deliverable design proposal order progress breakdown do`),
}
/** Words that leave a heading's purpose as its key word gives it. */
const MODIFIERS =
  setOf(`a an and or of for to the in out non no key final manual automated detailed proposed recommended
  required planned technical code file strategy analysis current existing root open known potential security performance
  quality unit integration end e2e how what when definition self post pre high level executive mitigation considered
  statement made case up off next detail action main core by sequence list subtask concrete feature architecture result
  expected other additional related command suggested phased path point`)

function purposeOf(title: string): Section['purpose'] {
  const words = (/^[^a-z]*(?:[a-z][.)] )?([^:(—–]*)/.exec(title.toLowerCase())?.[1]?.match(/[a-z][a-z\d]*/g) ?? []).map(
    (word) => (word.endsWith('ss') || word === 'status' || word === 'analysis' ? word : word.replace(/(?<=..)s$/, '')),
  )
  const isKnown = (word: string): boolean =>
    MODIFIERS.has(word) || Object.values(KEY_WORDS).some((set) => set.has(word))
  if (words.length === 0 || !words.every(isKnown)) return null
  const has = (purpose: keyof typeof KEY_WORDS): boolean => words.some((word) => KEY_WORDS[purpose].has(word))
  if (
    has('work') &&
    words.every((word) => !/^(?:verif|valid|test|accept|success|criteria|final|post|pre|review)/.test(word))
  ) {
    if (!has('background') || /^(?:summary|overview|scope) of|^changes? (?:summary|overview)|^\w+ scope/i.test(title))
      return 'work'
  }
  return has('checks') ? 'checks' : has('background') ? 'background' : null
}

/** Every section in the order of the file, the root first. */
export function readSections(lines: Line[], raw: string[]): Section[] {
  let open: Section = { heading: null, title: '', depth: 0, parent: null, children: [], lines: [], purpose: null }
  const sections = [open]
  for (const line of lines) {
    if (line.kind !== 'heading') {
      open.lines.push(line)
      continue
    }
    const depth = /^#+/.exec(raw[line.number - 1]?.trimStart() ?? '')?.[0].length ?? 2
    let parent = open
    while (parent.parent && parent.depth >= depth) parent = parent.parent
    const title = line.text.replaceAll('**', '').trim()
    // The document's own title may be any words.
    const purpose = depth === 1 && sections.length === 1 ? null : purposeOf(title.slice(0, 200))
    open = { heading: line, title, depth, parent, children: [], lines: [], purpose }
    parent.children.push(open)
    sections.push(open)
  }
  return sections
}

/** A section and those around it, from the inside out. */
export function lineageOf(section: Section | null): Section[] {
  return section ? [section, ...lineageOf(section.parent)] : []
}

/** Its lines with those of its subsections, their headings included. */
export function linesUnder({ lines, children }: Section): Line[] {
  return [...lines, ...children.flatMap((child) => [...(child.heading ? [child.heading] : []), ...linesUnder(child)])]
}

const LEANINGS: [Section['purpose'], RegExp][] = [
  [
    'checks',
    /\b(?:verification|checklist|test plan)$|^how to (?:test|verify)|验证|驗證|検証|验收|驗收|검증|verificaci|проверк/iu,
  ],
  [
    'background',
    /^(?:why|how it works|current|existing|findings|risks?|what(?:['’]s| is| was) )|\b(?:examples?|risks|decisions|questions|findings|principles|notes|considerations|constraints|overview|analysis|troubleshooting|ideas)$|背景|概[述要]|目[标標的]|[风風][险險]|注意|理由|前提|배경|개요|contexto/iu,
  ],
  [
    'work',
    /^(?:implementation|execution|step-by-step|proposed|change)\b|\b(?:changes|steps|tasks|plan|phases|milestones|breakdown|decomposition|roadmap|fixes|implementation|work)$|变更|變更|変更|修改|实[施现]|實[施作]|実装|步[骤驟]|手順|구현|변경|cambios|implementaci|pasos/iu,
  ],
]

/** Its purpose, or else what the first or last words of its heading suggest. Too loose to rule out a step by itself. */
export function leaningOf({ purpose, title, depth }: Section): Section['purpose'] {
  const words = title.slice(0, 200).replace(/^[^\p{L}]+| ?[(:—–].*/gu, '')
  return purpose ?? (depth > 1 ? LEANINGS.find(([, pattern]) => pattern.test(words))?.[0] : null) ?? null
}
