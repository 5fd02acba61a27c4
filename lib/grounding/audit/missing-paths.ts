import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import {
  fileFinding,
  taskName,
  type AuditFinding,
  type ImportedFile,
  type ImportedPlan,
  type ImportedTask,
} from '@/lib/engine/import/imported-plan'
import { isFinished } from '@/lib/engine/tasks/task'
import { nearestPathFinder } from '@/lib/grounding/claims/nearest-paths'
import { baseOf, nameOf } from '@/lib/text/paths'
import type { AuditSource, History } from './audit-source'
import { nearMissFinder } from './near-misses'
import { parentOf, type Mention, type PlannedPaths } from './planned-paths'
import type { Related } from './related-files'

const MOST_SEARCHED = 400
/** Prose names many such files that are only made as a program runs, or that lie in other projects. */
const MAY_BE_OUTPUT = /\.(?:json|csv|txt|md|html|xml|ya?ml|lock|svg)$/
/** A plan that says this may have work in other repositories. */
const TARGET = /^[-* ]{0,9}target repo(?:s|sitory|sitories)?\*{0,2}:/im

interface Audit {
  plan: ImportedPlan
  planned: PlannedPaths
  source: AuditSource
  related: Related
  text: string
}

/**
 * Tells whether the rest of a plan is borne out by the repository: of the other files that it takes to be there,
 * nearly all are. Such a plan says so when it means a new file.
 */
function borneOutFinder(planned: PlannedPaths, { endingIn }: AuditSource): (path: string) => boolean {
  const presumed = planned.mentions.filter(
    (each) => !each.file.path.endsWith('/') && planned.presumption(each) === 'firmly',
  )
  const paths = [...new Set(presumed.map(({ file }) => file.path))]
  const found = new Set(paths.filter((path) => endingIn(path).length > 0).map(nameOf))
  const absent = new Set(paths.map(nameOf).filter((name) => !found.has(name)))
  const there = found.size
  return (path) => there > 0 && (absent.size - Number(absent.has(nameOf(path)))) * 6 <= there
}

function missingFiles({ mentions }: PlannedPaths, { tree }: AuditSource): string[] {
  const claimed = mentions.map(({ file }) => readClaimedPath(file.path))
  return [...new Set(claimed.flatMap(({ kind, path }) => (kind === 'file' && !tree.files.has(path) ? path : [])))]
}

/** Such as user.ts beside users.ts, app.js that app.ts is built into, User.ex for user.ex, or Core/A.cs for Shop.Core/A.cs. */
function mayBeSibling(path: string, real: string): boolean {
  const stemOf = (each: string): string => baseOf(each).replace(/s$/, '')
  const isModule = parentOf(path) === '' && path.toLowerCase() === nameOf(real).toLowerCase()
  return (
    isModule ||
    (path.includes('/') && real.endsWith(path) && /[._-]/.test(real.at(-path.length - 1) ?? '')) ||
    (nameOf(path) !== nameOf(real) && stemOf(path) === stemOf(real))
  )
}

/** Whether nothing need be said of it, whatever the repository holds. */
function isExcused({ task, file }: Mention, isDone: boolean, planned: PlannedPaths): boolean {
  const { path, intent, basis, role, isDoubtful } = file
  const isFolder = path.endsWith('/')
  if (isDone && (planned.deleted.has(path) || (basis !== 'label' && isFolder && intent !== 'modify'))) return true
  if (!isDone && intent === 'create' && basis === 'label') return true
  if (task && !role) return isFolder && intent === 'unknown'
  return isFolder || isDoubtful === true || (parentOf(path) === '' && (!task || MAY_BE_OUTPUT.test(path)))
}

function messageOf({ task, file }: Mention, later: Mention | undefined, { isNear = false, isError = false }): string {
  const { path, intent, role } = file
  if (task && isFinished(task.status)) return `${taskName(task)} is done, but ${path} does not exist.`
  const who = task ? taskName(task) : role === 'command' ? 'A command' : 'The plan'
  const verb = { modify: 'changes', delete: 'deletes', create: 'creates', test: 'names', unknown: 'names' }[intent]
  const said = `${who} ${verb} ${path}`
  if (later?.task) return `${said} before ${later.task.id} creates it.`
  if (intent === 'modify' || intent === 'delete') return `${said}, which does not exist.`
  if (isNear)
    return `${said}, which does not exist but is very like a file that does. If it is new, list it under “Create:”.`
  if (isError) return `${said}, which does not exist. If it is new, list it under “Create:”.`
  return `${said}, which does not exist${role ? '' : '. That is fine if it is new'}.`
}

/**
 * Gives the finding for a path that the repository lacks. It is an error only when an unfinished task takes the path
 * to be there, and nothing before that task may make it.
 */
export function missingPathJudge(audit: Audit): (mention: Mention) => Promise<AuditFinding | null> {
  const { plan, planned, source, related, text } = audit
  const { tree, endingIn } = source
  const isBorneOut = borneOutFinder(planned, source)
  const nearMisses = nearMissFinder(source)
  const isHere = ({ path }: ImportedFile): boolean => parentOf(path) !== '' && tree.files.has(path)
  const away = new Set(plan.tasks.filter(({ files }) => !files.some(isHere)))
  const hasTarget = TARGET.test(text)
  /** A task with no file here may be work in another repository: the plan says so, or only this task's paths are foreign. */
  function mayBeElsewhere(task: ImportedTask, path: string): boolean {
    const [top = '', ...rest] = path.split('/')
    const isForeign = rest.length > 1 && !tree.folders.has(top) && endingIn(nameOf(path)).length === 0
    return away.has(task) && (hasTarget || (isForeign && away.size < plan.tasks.length))
  }
  // Such as the target of a move, which brings files that the plan does not list.
  const newFolders = planned.mentions
    .filter(
      ({ file: { path, intent, role } }) =>
        path.endsWith('/') && intent !== 'modify' && intent !== 'delete' && !role && endingIn(path).length === 0,
    )
    .slice(0, MOST_SEARCHED)
  const isAllDone = plan.tasks.every(({ status }) => isFinished(status))
  let history: History | undefined
  let searches = 0
  const findNearest = nearestPathFinder(tree, (path) => history?.moves.get(path) ?? null)

  /** The other files that the plan names in its folder are not there either, and it does not say that they are. */
  function isAmongNew({ file: own }: Mention): boolean {
    const beside = planned.mentions.filter(
      ({ file: { path } }) => path !== own.path && !path.endsWith('/') && parentOf(path) === parentOf(own.path),
    )
    const unsaid = new Set(beside.flatMap(({ file }) => (file.intent === 'unknown' ? file.path : [])))
    return unsaid.size > 1 && beside.every(({ file }) => endingIn(file.path).length === 0)
  }

  /** By a label, by a verb, or by speaking of it as of the other files, which are there. */
  function isTakenAsThere(mention: Mention, near: string[], hasSuggestions: boolean): boolean {
    const { path, intent, basis, role, isDoubtful } = mention.file
    if (intent === 'create' || isDoubtful) return false
    // Git holds no empty folder, and programs make theirs at the top.
    if (path.endsWith('/') && parentOf(path) === '' && intent !== 'delete' && !hasSuggestions) return false
    const isSlip = near.some((real) => !mayBeSibling(path, real))
    // A test may be new, and then often bears the name of one in another folder.
    if (intent === 'test') return isSlip && near.some((real) => nameOf(real) !== nameOf(path))
    if (intent !== 'unknown' && (basis === 'label' || near.length > 0)) return true
    if (near.length === 0 && searches <= MOST_SEARCHED && isAmongNew(mention)) return false
    // A file in a folder that is not there either may be left to a generator, such as that of a new project.
    const hasHome = parentOf(path) === '' ? isBorneOut(path) : endingIn(parentOf(path)).length > 0
    if (basis === 'verb' && (hasHome || (hasSuggestions && parentOf(path) !== ''))) return true
    const presumed = planned.presumption(mention)
    if (isSlip) return presumed !== undefined || role === 'reference'
    // With no verb at all, only the file that a step is named after is taken to be there.
    const isSubject = role === undefined && mention.file.line === mention.task?.line && /[^/]\/.*[^/]$/.test(path)
    return isSubject && presumed === 'firmly' && hasHome && isBorneOut(path) && near.length === 0
  }

  return async (mention) => {
    const { task, file } = mention
    const { path, intent, line, role } = file
    const isDone = task ? isFinished(task.status) : isAllDone
    if (isExcused(mention, isDone, planned) || related.promised.has(path)) return null
    if (planned.longerForms(mention).some((longer) => tree.files.has(longer))) return null
    const makers = planned.makers(mention)
    if (makers.slice(0, 5).some((maker) => planned.mayPrecede(maker, mention))) return null
    const isSearched = searches++ < MOST_SEARCHED
    const near = isSearched ? nearMisses(path, intent !== 'modify' && intent !== 'delete') : []
    const isNew = (intent === 'create' || intent === 'test') && (!isDone || !task)
    const isSaidElsewhere = (): boolean => planned.others(mention).some((other) => other.task && !other.file.role)
    if (near.length === 0 && (isNew || ((!task || role) && (parentOf(path) === '' || isSaidElsewhere())))) return null

    if (task && (intent !== 'unknown' || file.presumed)) history ??= await source.history(missingFiles(planned, source))
    const nearest = isSearched ? findNearest(readClaimedPath(path)).map((each) => each.path) : []
    const suggestions = near.length > 0 && !history?.moves.has(path) ? near : nearest
    const later = makers.find((maker) => maker.file.intent !== 'unknown')
    const mayBeMade =
      later !== undefined ||
      planned.isCommittedEarlier(mention) ||
      !related.isComplete ||
      newFolders.some((folder) => path.startsWith(folder.file.path) && planned.mayPrecede(folder, mention))
    const isCarriedOut = [...(history?.goneWithPlan ?? [])].some((gone) => `/${gone}`.includes(`/${path}`))
    const isOpen = task !== null && !isDone && !mayBeElsewhere(task, path) && !isCarriedOut
    const isError = isOpen && !mayBeMade && isTakenAsThere(mention, near, suggestions.length > 0)
    const message = messageOf(mention, later, { isNear: near.length > 0, isError })
    return fileFinding(path, isError ? 'error' : 'warning', 'missing-path', line, message, suggestions)
  }
}
