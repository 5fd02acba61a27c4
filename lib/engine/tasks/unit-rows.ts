import type { FileIntent, Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { isBlank } from '@/lib/engine/limits'

/** A unit's criteria, without the blank rows that someone has yet to fill in. */
export function criteriaOf(unit: Pick<Unit, 'criteria'>): Criterion[] {
  return unit.criteria.filter(({ text }) => !isBlank(text)).map(({ id, text }) => ({ id, text: text.trim() }))
}

/** A unit's paths of one intent, each once, without blank rows. */
export function pathsOf(unit: Pick<Unit, 'files'>, intent: FileIntent): string[] {
  const paths = unit.files.filter((file) => file.intent === intent).map(({ path }) => path.trim())
  return [...new Set(paths.map((path) => path.replace(/^(?:\.\/\s*)+/, '')).filter((path) => !isBlank(path)))]
}

export function isInsideRepository(path: string): boolean {
  const segments = path.split(/[/\\]/)
  const isAbsolute = /^(?:[/\\]|~[/\\]|[a-z]:[/\\]|[a-z][\w+.-]*:\/\/)/i.test(path)
  return !isAbsolute && !segments.includes('..') && !segments.includes('.git')
}
