import type { ImportedFile, ImportedPlan } from '@/lib/engine/import/imported-plan'
import { distinctFiles } from '@/lib/formats/import/mentioned-files'
import { nameOf } from '@/lib/text/paths'
import type { AuditSource } from './audit-source'

const MOST_ROOTS = 20
/** Where people and their agents keep working copies, as opposed to routes and a system's own files. */
const HOME =
  /^\/(?:home|users|documents|desktop|developer|root|workspaces?|mnt|volumes|repos?|projects?|code|dev|work)\//i

/** The folders that the plan's author had this repository in, longest first. */
function rootsOf(paths: string[], { tree, folder }: AuditSource): string[] {
  const roots = new Set([`${folder}/`])
  for (const path of paths) {
    if (roots.size > MOST_ROOTS || [...roots].some((root) => root !== '/' && path.startsWith(root))) continue
    const cuts = [...path.matchAll(/\//g)].map(({ index }) => index + 1)
    const isHome = HOME.test(path)
    const cut =
      cuts.find((at) => tree.files.has(path.slice(at)) && (isHome || path.includes('/', at))) ??
      cuts.findLast((at) => path.slice(0, at).endsWith(`/${nameOf(folder)}/`) && (isHome || path.includes('/', at))) ??
      cuts.find((at) => (at === 1 || isHome) && tree.folders.has(path.slice(at, path.lastIndexOf('/'))))
    if (cut !== undefined) roots.add(path.slice(0, cut))
  }
  return [...roots].sort((a, b) => b.length - a.length)
}

/** Rewrites absolute paths to start at the top of the repository, and drops those that lie elsewhere. */
export function placeAbsolutePaths(plan: ImportedPlan, source: AuditSource | null): void {
  const all = [...plan.tasks.flatMap(({ files }) => files), ...(plan.mentions ?? [])]
  const absolute = [...new Set(all.map(({ path }) => path).filter((path) => path.startsWith('/')))]
  // A plan that is written from the folder above starts its paths with the repository's own.
  const own = source && !source.endingIn(`${nameOf(source.folder)}/`).length ? `${nameOf(source.folder)}/` : null
  const isFromAbove = (path: string): boolean =>
    own !== null && path.startsWith(own) && source?.tree.files.has(path.slice(own.length)) === true
  const above = all.some(({ path }) => isFromAbove(path)) ? own : null
  if (absolute.length === 0 && above === null) return
  const roots = source ? rootsOf(absolute, source) : []
  function placed(path: string): string | undefined {
    if (above !== null && path.startsWith(above)) return path.slice(above.length) || undefined
    if (!path.startsWith('/') || (!source && HOME.test(path))) return path
    const fits = (root: string): boolean =>
      path.startsWith(root) && (root !== '/' || source?.tree.folders.has(path.split('/')[1] ?? '') === true)
    const root = roots.find(fits)
    return root && path.slice(root.length)
  }
  const place = (file: ImportedFile): ImportedFile[] => {
    const path = placed(file.path)
    return path === undefined ? [] : [{ ...file, path, ...(file.movedTo && { movedTo: placed(file.movedTo) }) }]
  }
  for (const task of plan.tasks) task.files = distinctFiles(task.files.flatMap(place))
  plan.mentions = plan.mentions?.flatMap(place)
}
