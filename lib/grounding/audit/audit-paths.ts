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
import type { AuditSource, History } from './audit-source'
import { nearMissFinder } from './near-misses'
import { PlannedPaths, type Mention } from './planned-paths'
import type { Related } from './related-files'
import { unseenPathFinder } from './unseen-paths'

const MOST_SUGGESTED = 200
const MANIFESTS = 'package.json pyproject.toml go.mod Cargo.toml Gemfile composer.json pubspec.yaml pom.xml'.split(' ')
/** A plan that says this may have work in other repositories. */
const TARGET = /^[-* ]{0,9}target repo(?:s|sitory|sitories)?\*{0,2}:/im

/** With its final slash, and of a folder too. */
function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1)
}

/** Gives the real paths that a mention stands for. */
function placeFinder(mentions: Mention[], { tree, endingIn }: AuditSource): (mention: Mention) => string[] {
  const baseOf = (real: string, path: string): string => real.slice(0, real.lastIndexOf(path))
  const fits = new Map<string, number>()
  for (const path of new Set(mentions.map(({ file }) => file.path))) {
    if (tree.files.has(path) || !path.includes('/')) continue
    for (const base of endingIn(path).map((real) => baseOf(real, path))) fits.set(base, (fits.get(base) ?? 0) + 1)
  }
  const isSubProject = (folder: string): boolean =>
    (fits.get(folder) ?? 0) > 1 || MANIFESTS.some((name) => tree.files.has(folder + name))

  return ({ task, file: { path, intent, basis } }) => {
    const all = endingIn(path)
    const exact = all.filter((real) => real === path || real === `${path}/`)
    if (exact.length > 0 || ((intent === 'create' || intent === 'test') && task && !isFinished(task.status)))
      return exact
    // Prose shortens paths freely. A listed one starts at the top of the repository or of a sub-project.
    return all.filter((real) => !task || basis !== 'label' || parentOf(path) === '' || isSubProject(baseOf(real, path)))
  }
}

function missingFiles(mentions: Mention[], { tree }: AuditSource): string[] {
  const claimed = mentions.map(({ file }) => readClaimedPath(file.path))
  return [...new Set(claimed.flatMap(({ kind, path }) => (kind === 'file' && !tree.files.has(path) ? path : [])))]
}

/** What can be claimed of a file that is there. One that is only referred to is not changed. */
function claimOf(task: ImportedTask, { intent, role }: ImportedFile, places: string[]): ImportedFile['claim'] {
  const [path] = places
  if (path === undefined || places.length > 1 || role || (intent === 'unknown' && path.endsWith('/'))) return undefined
  return { path, intent: intent === 'test' || (intent === 'delete' && !isFinished(task.status)) ? intent : 'modify' }
}

function removedFinding({ task, file }: Mention, removal: Mention): AuditFinding[] {
  if (!task || !removal.task || isFinished(task.status)) return []
  const { path, movedTo } = removal.file
  const inside = path.endsWith('/') ? file.path.slice(file.path.indexOf(path) + path.length) : ''
  const what = movedTo === undefined ? 'deletes it' : `moves it to ${movedTo}${inside}`
  const message = `${taskName(task)} changes ${file.path}, but ${taskName(removal.task)} ${what} first.`
  const severity = file.intent === 'modify' && file.basis !== 'hint' ? 'error' : 'warning'
  return [fileFinding(file.path, severity, 'missing-path', file.line, message, movedTo ? [movedTo + inside] : [])]
}

function missingMessage(
  { task, file: { path, intent, role } }: Mention,
  later: Mention | undefined,
  isNear: boolean,
): string {
  if (task && isFinished(task.status)) return `${taskName(task)} is done, but ${path} does not exist.`
  const who = task ? taskName(task) : role === 'command' ? 'A command' : 'The plan'
  const verb = { modify: 'changes', delete: 'deletes', create: 'creates', test: 'names', unknown: 'names' }[intent]
  if (later?.task) return `${who} ${verb} ${path} before ${later.task.id} creates it.`
  if (isNear && intent !== 'modify' && intent !== 'delete') {
    return `${who} ${verb} ${path}, which does not exist but is very like a file that does. If it is new, list it under “Create:”.`
  }
  return `${who} ${verb} ${path}, which does not exist${intent === 'unknown' && !role ? '. That is fine if it is new' : ''}.`
}

/** A path warns once, and is an error on each line that must be mended. */
function onceEach(findings: AuditFinding[]): AuditFinding[] {
  const errors = findings.filter(({ severity }) => severity === 'error')
  const seen = new Set(errors.map(({ path }) => path))
  const warnings = findings.filter(({ path, severity }) => severity === 'warning' && !seen.has(path) && seen.add(path))
  return [...new Map(errors.map((each) => [`${each.line} ${each.path}`, each])).values(), ...warnings]
}

/**
 * Checks every path, and notes on each file of a task what can be claimed of it. A missing path is an error only when
 * an unfinished task plainly takes it to be there, or misses a real one by a slip, and nothing before that task makes it.
 */
export async function auditPaths(
  plan: ImportedPlan,
  source: AuditSource,
  related: Related,
  text: string,
): Promise<AuditFinding[]> {
  const { tree, endingIn } = source
  const planned = new PlannedPaths(plan)
  const { mentions } = planned
  const placesOf = placeFinder(mentions, source)
  const isUnseen = unseenPathFinder(source)
  const nearMisses = nearMissFinder(source)
  const isHere = ({ path }: ImportedFile): boolean => parentOf(path) !== '' && tree.files.has(path)
  const mayBeElsewhere = new Set(TARGET.test(text) ? plan.tasks.filter(({ files }) => !files.some(isHere)) : [])
  const deletions = mentions.filter(({ file }) => file.intent === 'delete')
  const deleted = new Set(deletions.map(({ file }) => file.path))
  const removals = deletions.filter(({ file }) => file.basis !== 'hint' && !file.isElsewhere).slice(0, MOST_SUGGESTED)
  // Such as the target of a move, which brings files that the plan does not list.
  const newFolders = mentions
    .filter(
      ({ file: { path, intent, role } }) =>
        path.endsWith('/') && intent !== 'modify' && !role && endingIn(path).length === 0,
    )
    .slice(0, MOST_SUGGESTED)
  const isAllDone = plan.tasks.every(({ status }) => isFinished(status))
  const findings: AuditFinding[] = []
  let history: History | undefined
  const findNearest = nearestPathFinder(tree, (path) => history?.moves.get(path) ?? null)

  for (const mention of mentions) {
    const { task, file } = mention
    const { path, intent, basis, line, role, isDoubtful } = file
    const isDone = task ? isFinished(task.status) : isAllDone
    const isNew = intent === 'create' || intent === 'test'
    const isFolder = path.endsWith('/')
    const hasFolder = parentOf(path) !== ''
    const places = placesOf(mention)
    if (places.length > 0) {
      const claim = task && claimOf(task, file, places)
      if (claim) file.claim = claim
      const removal = planned.remover(mention, removals)
      if (removal) findings.push(...removedFinding(mention, removal))
      else if (
        task &&
        intent === 'create' &&
        basis !== 'hint' &&
        !isDone &&
        !places[0]?.endsWith('/') &&
        !deleted.has(path)
      ) {
        const message = `${taskName(task)} creates ${path}, which exists already.`
        findings.push(fileFinding(path, 'warning', 'existing-path', line, message))
      }
      continue
    }
    if (await isUnseen(path)) continue
    const mayBeNew = isNew || (intent === 'unknown' && hasFolder && !isFolder && !role)
    if (task && !isDone && mayBeNew && tree.fileAbove(path) === null) {
      file.claim = { path, intent: intent === 'test' ? intent : 'create' }
    }
    const isPassing = !task || role !== undefined
    const isPast = isDone && (deleted.has(path) || (basis !== 'label' && isFolder && intent !== 'modify'))
    if (isPast || (isFolder && (intent === 'unknown' || isPassing)) || (isPassing && (isDoubtful || !hasFolder)))
      continue
    if (intent === 'create' && basis === 'label' && !isDone) continue
    const makers = planned.makers(mention)
    if (related.promised.has(path) || makers.slice(0, 5).some((maker) => planned.mayPrecede(maker, mention))) continue
    const near = findings.length < MOST_SUGGESTED ? nearMisses(path) : []
    if (isNew && (!isDone || !task) && near.length === 0) continue
    if (isPassing && near.length === 0 && planned.others(mention).some((other) => other.task && !other.file.role))
      continue

    const later = makers.find((maker) => maker.file.intent !== 'unknown')
    if (!isPassing && intent !== 'unknown') history ??= await source.history(missingFiles(mentions, source))
    const nearest = findings.length < MOST_SUGGESTED ? findNearest(readClaimedPath(path)).map((each) => each.path) : []
    const suggestions = near.length > 0 && !history?.moves.has(path) ? near : nearest
    // A file in a folder that is not there either may be left to a generator, such as that of a new project.
    const isPlaced = hasFolder && (suggestions.length > 0 || endingIn(parentOf(path)).length > 0)
    const isPlain = !isNew && (basis === 'label' ? intent !== 'unknown' : basis === 'verb' && isPlaced)
    const isSlip = near.length > 0 && !isNew && (intent !== 'unknown' || role === 'reference') && !isDoubtful
    const mayBeMade =
      later !== undefined ||
      !related.isComplete ||
      newFolders.some((folder) => path.startsWith(folder.file.path) && planned.mayPrecede(folder, mention))
    const isError =
      task !== null &&
      (isPlain || isSlip) &&
      !isDone &&
      !mayBeMade &&
      !mayBeElsewhere.has(task) &&
      !history?.goneWithPlan.has(path)
    if (isError && !role) file.claim = { path, intent: intent === 'delete' ? intent : 'modify' }
    const message = missingMessage(mention, later, near.length > 0)
    findings.push(fileFinding(path, isError ? 'error' : 'warning', 'missing-path', line, message, suggestions))
  }
  return onceEach(findings)
}
