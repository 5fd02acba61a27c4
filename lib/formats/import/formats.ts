import { arreio, arreioIndex } from './arreio'
import { checklist } from './checklist'
import { compound } from './compound'
import { cursor } from './cursor'
import { freeMarkdown, superpowers } from './free-markdown'
import { gsd } from './gsd'
import type { ImportFormat } from './import-format'
import { kiro } from './kiro'
import { openSpec } from './openspec'
import { specKit } from './speckit'
import { backlog, bmad, execPlan } from './story-formats'
import { taskMaster } from './taskmaster'

/** The first that reads a file has it, so a format stands before the looser ones that would also take its files. */
export const FORMATS: ImportFormat[] = [
  taskMaster,
  gsd,
  arreio,
  cursor,
  compound,
  superpowers,
  backlog,
  bmad,
  execPlan,
  arreioIndex,
  specKit,
  kiro,
  openSpec,
  freeMarkdown,
  checklist,
]

/** Several tools keep plans here, so only the content tells the format. */
const SHARED_PLACES = /(?:^|\/)docs\/plans\/(?!index\.md|readme\.md)[^/]+\.md$|^(?:todo|tasks|plan)\.md$/i

export function formatName(id: string): string {
  return FORMATS.find((format) => format.id === id)?.name ?? id
}

/** The paths that are likely to be plans: those that are not archived first, and later names before earlier ones. */
export function likelyPlans(paths: string[]): { path: string; format: string | null }[] {
  const isArchived = (path: string): number => Number(/\/(?:archive|milestones)\//.test(path))
  return paths
    .filter((path) => /\.(?:md|json)$/i.test(path) && !/(?:^|\/)(?:node_modules|fixtures)\//.test(path))
    .flatMap((path) => {
      // From the end, since Spec Kit’s specs/ also fits the folders of the formats after it.
      const format = FORMATS.findLast(({ place }) => place?.test(path))?.id ?? null
      return format !== null || SHARED_PLACES.test(path) ? { path, format } : []
    })
    .reverse()
    .sort((a, b) => isArchived(a.path) - isArchived(b.path))
}
