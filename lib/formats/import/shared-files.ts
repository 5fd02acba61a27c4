import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import { isFinished } from '@/lib/engine/tasks/task'
import { baseOf } from '@/lib/text/paths'
import { distinctFiles } from './mentioned-files'
import type { Outline } from './outline'
import type { ReadTask } from './reading'
import { leaningOf, lineageOf, linesUnder } from './sections'

const MOST_SHARED = 500
/** What these name is not this plan's work. */
const NOT_PLANNED =
  /out of scope|non-goals?|future|follow-?ups?|alternatives?|deferred|previous|later|rollback|not (?:in|doing)/i

/** By which a section and the checkbox that tracks it know each other. */
const labelOf = (text: string): string | undefined =>
  /\b(?:milestone|phase|step|task) \d+\b/i.exec(text)?.[0].toLowerCase()

const wordsOf = (text: string): Set<string> =>
  new Set(
    text
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/[\p{L}\d]{4,}/gu),
  )

/** The files that the document means to change outside its tasks' own text, each with the words around it. */
function filesElsewhere(tasks: ReadTask[], { sections, files }: Outline): { file: ImportedFile; about: string }[] {
  const taken = new Set(tasks.flatMap((task) => task.files.map(({ line }) => line)))
  const own = new Set(tasks.map(({ line }) => line))
  for (const section of sections) {
    if (tasks.length > 1 && own.has(section.heading?.number ?? 0))
      for (const { number } of linesUnder(section)) taken.add(number)
  }
  return sections.flatMap((section) => {
    const lineage = lineageOf(section).filter(({ depth }) => depth > 1)
    if (lineage.some(({ title }) => NOT_PLANNED.test(title))) return []
    const isAside = lineage.some(({ purpose }) => purpose === 'background' || purpose === 'checks')
    const isInWork = lineage.some((each) => leaningOf(each) === 'work')
    const listsFiles =
      /\bfiles?\b/i.test(section.title) && !/\b(?:relevant|related|existing|current|key)\b/i.test(section.title)
    return [...(section.heading ? [section.heading] : []), ...section.lines].flatMap(({ number, text }) =>
      (taken.has(number) ? [] : (files.get(number) ?? []))
        .filter(({ role, intent, presumed }) =>
          role ? presumed === 'firmly' && !isAside && isInWork : intent !== 'unknown' || listsFiles || !isAside,
        )
        .map((file) => ({ file, about: `${section.title} ${text}` })),
    )
  })
}

/**
 * Many plans name their files apart from their tasks. Each such file goes to the task that names it, or else to the
 * one whose title shares most words with its passage, or else to the first that is open.
 */
export function withSharedFiles(tasks: ReadTask[], outline: Outline): ReadTask[] {
  if (tasks.length === 0) return tasks
  const titles = tasks.map((task) => ({ task, words: wordsOf(task.title) }))
  const given = new Map<ReadTask, ImportedFile[]>()
  for (const { file, about } of filesElsewhere(tasks, outline).slice(0, MOST_SHARED)) {
    const [words, base] = [wordsOf(about), baseOf(file.path.replace(/\/$/, ''))]
    const label = labelOf(about.slice(0, 20))
    const scored = titles.map(({ task, words: own }) => {
      const named = task.files.filter(
        ({ path }) => `/${file.path}`.endsWith(`/${path}`) || path.endsWith(`/${file.path}`),
      )
      const shared = [...own].filter((word) => words.has(word)).length
      const isNamed = named.length > 0 || (base.length > 3 && task.title.includes(base))
      const isTracked = label !== undefined && label === labelOf(task.title)
      const score =
        400 * Number(isTracked) +
        200 * Number(named.some(({ role }) => !role)) +
        100 * Number(isNamed) +
        (shared > 1 ? shared : 0)
      return { task, score: score + 0.5 * Number(!isFinished(task.status)) }
    })
    const best = scored.reduce((a, b) => (b.score > a.score ? b : a))
    given.set(best.task, [...(given.get(best.task) ?? []), { ...file, isElsewhere: true }])
  }
  return tasks.map((task) => ({ ...task, files: distinctFiles([...task.files, ...(given.get(task) ?? [])]) }))
}
