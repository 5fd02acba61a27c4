import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import {
  finding,
  taskName,
  type AuditFinding,
  type ImportedFile,
  type ImportedTask,
} from '@/lib/engine/import/imported-plan'
import { isFinished } from '@/lib/engine/tasks/task'
import { nearestPathFinder } from '@/lib/grounding/claims/nearest-paths'
import type { AuditSource, History } from './audit-source'
import type { Related } from './related-files'

const MOST_SUGGESTED = 200
const MOST_NAMESAKES = 300
const MANIFESTS = [
  'package.json',
  'pyproject.toml',
  'go.mod',
  'Cargo.toml',
  'Gemfile',
  'composer.json',
  'pubspec.yaml',
  'pom.xml',
]
/** What a working copy has and git does not. */
const UNTRACKED =
  /(?:^|\/)(?:\.env(?!\.(?:example|sample|template))[\w.]*$|(?:node_modules|dist|\.next|\.git|\.venv|coverage)\/)/
/** A plan that says this may have work in other repositories. */
const TARGET = /^[-* ]{0,9}target repo(?:s|sitory|sitories)?\*{0,2}:/im

interface Mention {
  task: ImportedTask
  file: ImportedFile
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1)
}

/** Folders that the plan's paths may start from: those with a manifest, and those that several of its paths fit. */
function subProjects(mentions: Mention[], { tree, endingIn }: AuditSource): (folder: string) => boolean {
  const fits = new Map<string, number>()
  for (const path of new Set(mentions.map(({ file }) => file.path))) {
    if (tree.files.has(path) || !path.includes('/')) continue
    for (const base of endingIn(path).map((real) => real.slice(0, real.lastIndexOf(path))))
      fits.set(base, (fits.get(base) ?? 0) + 1)
  }
  return (folder) => (fits.get(folder) ?? 0) > 1 || MANIFESTS.some((name) => tree.files.has(folder + name))
}

/** Folders whose files no commit lists: submodules, and those that the top `.gitignore` names in full. */
async function unseenFolders({ read, tree }: AuditSource): Promise<string[]> {
  const named = async (file: string, line: RegExp): Promise<string[]> =>
    [...((await read(file)) ?? '').matchAll(line)].map(([, path = '']) => path)
  const modules = await named('.gitmodules', /^[ \t]*path ?= ?(\S+)/gm)
  const ignored = await named('.gitignore', /^\/?([\w.-]+(?:\/[\w.-]+){0,9})\/?$/gm)
  return [...modules, ...ignored.filter((path) => !tree.folders.has(path))].map((path) => `${path}/`)
}

function waitsFor(task: ImportedTask, other: ImportedTask, byId: Map<string | null, ImportedTask>): boolean {
  const reached = new Set([task])
  for (const { dependencies, parentId } of reached) {
    for (const id of [...dependencies, parentId]) reached.add(byId.get(id) ?? task)
    if (reached.has(other)) return true
  }
  return false
}

/** Gives the mentions that may bring a path into being, however much of it they spell out. */
function makersOf(mentions: Mention[]): (path: string) => Mention[] {
  const byName = new Map<string, Mention[]>()
  const nameOf = (path: string): string => path.slice(folderOf(path).length)
  for (const mention of mentions.filter(({ file }) => file.intent !== 'modify' && file.intent !== 'delete')) {
    const named = byName.get(nameOf(mention.file.path)) ?? []
    if (named.length < MOST_NAMESAKES) named.push(mention)
    byName.set(nameOf(mention.file.path), named)
  }
  const endsIn = (long: string, short: string): boolean => `/${long}`.endsWith(`/${short}`)
  return (path) =>
    byName.get(nameOf(path))?.filter(({ file }) => endsIn(file.path, path) || endsIn(path, file.path)) ?? []
}

/**
 * Checks each task's paths, and notes on each what can be claimed of it. A missing path is an error only when an
 * unfinished task plainly means to change it and nothing before that task makes it.
 */
export async function auditPaths(
  tasks: ImportedTask[],
  source: AuditSource,
  related: Related,
  text: string,
): Promise<AuditFinding[]> {
  const { tree, endingIn } = source
  const mentions = tasks.flatMap((task) => task.files.map((file) => ({ task, file })))
  const byId = new Map<string | null, ImportedTask>(tasks.map((task) => [task.id, task]))
  const isSubProject = subProjects(mentions, source)
  const makers = makersOf(mentions)
  const isHere = ({ path }: ImportedFile): boolean => folderOf(path) !== '' && tree.files.has(path)
  const mayBeElsewhere = new Set(TARGET.test(text) ? tasks.filter(({ files }) => !files.some(isHere)) : [])
  const deleted = new Set(mentions.flatMap(({ file }) => (file.intent === 'delete' ? file.path : [])))
  const unseen = await unseenFolders(source)
  // Such as the target of a move, which brings files that the plan does not list.
  const newFolders = mentions
    .filter(({ file: { path, intent } }) => path.endsWith('/') && intent !== 'modify' && endingIn(path).length === 0)
    .slice(0, MOST_SUGGESTED)
  const findings = new Map<string, AuditFinding>()
  // A path warns once, and is an error on each line that must be mended.
  const report = (each: AuditFinding, path: string): void => {
    if (each.severity === 'error' && findings.get(path)?.line === each.line) findings.delete(path)
    const key = each.severity === 'error' ? `${each.line}:${path}` : path
    if (!findings.has(key) && !findings.has(`${each.line}:${path}`)) findings.set(key, { ...each, path })
  }
  let history: History | undefined
  const findNearest = nearestPathFinder(tree, (path) => history?.moves.get(path) ?? null)

  for (const { task, file } of mentions) {
    const { path, intent, basis, line } = file
    const isDone = isFinished(task.status)
    const isNew = intent === 'create' || intent === 'test'
    const hasFolder = folderOf(path) !== ''
    const all = endingIn(path)
    const exact = all.filter((real) => real === path || real === `${path}/`)
    // Prose shortens paths freely. A listed one starts at the top of the repository or of a sub-project.
    const elsewhere = all.filter(
      (real) => basis !== 'label' || !hasFolder || isSubProject(real.slice(0, real.lastIndexOf(path))),
    )
    const places = exact.length > 0 ? exact : isNew && !isDone ? [] : elsewhere
    const [place] = places
    if (place !== undefined) {
      const isClaimed = places.length === 1 && (intent !== 'unknown' || !place.endsWith('/'))
      if (isClaimed)
        file.claim = { path: place, intent: intent === 'test' || (intent === 'delete' && !isDone) ? intent : 'modify' }
      if (intent === 'create' && basis === 'label' && !isDone && !place.endsWith('/') && !deleted.has(path)) {
        report(
          finding('warning', 'existing-path', line, `${taskName(task)} creates ${path}, which exists already.`),
          path,
        )
      }
      continue
    }
    if (UNTRACKED.test(path) || unseen.some((folder) => path.startsWith(folder))) continue
    if (
      !isDone &&
      (isNew || (intent === 'unknown' && hasFolder && !path.endsWith('/'))) &&
      tree.fileAbove(path) === null
    ) {
      file.claim = { path, intent: intent === 'test' ? intent : 'create' }
    }
    const isVague = basis !== 'label' && path.endsWith('/')
    const isPast = isDone && (deleted.has(path) || (isVague && intent !== 'modify'))
    if (isPast || (isNew && !isDone) || (intent === 'unknown' && path.endsWith('/'))) continue

    const others = makers(path).filter((other) => other.file !== file && !isFinished(other.task.status))
    const isEarlier = (other: Mention): boolean =>
      other.task === task || other.task.line < task.line || waitsFor(task, other.task, byId)
    if (related.promised.has(path) || others.slice(0, 5).some(isEarlier)) continue
    const later = others.find((other) => other.file.intent !== 'unknown')

    if (intent !== 'unknown') history ??= await source.history()
    const suggestions =
      findings.size < MOST_SUGGESTED ? findNearest(readClaimedPath(path)).map((near) => near.path) : []
    // A file in a folder that is not there either may be left to a generator, such as that of a new project.
    const isPlain =
      basis === 'label' ||
      (basis === 'verb' && hasFolder && (suggestions.length > 0 || endingIn(folderOf(path)).length > 0))
    const mayBeMade =
      later !== undefined ||
      !related.isComplete ||
      newFolders.some((other) => path.startsWith(other.file.path) && isEarlier(other))
    const isError =
      isPlain &&
      intent !== 'unknown' &&
      !isDone &&
      !mayBeMade &&
      !mayBeElsewhere.has(task) &&
      !history?.goneWithPlan.has(path)
    if (isError && intent !== 'create') file.claim = { path, intent }
    const verb = intent === 'unknown' ? 'names' : intent === 'delete' ? 'deletes' : 'changes'
    const message = isDone
      ? `${taskName(task)} is done, but ${path} does not exist.`
      : later
        ? `${taskName(task)} ${verb} ${path} before ${later.task.id} creates it.`
        : `${taskName(task)} ${verb} ${path}, which does not exist${intent === 'unknown' ? '. That is fine if it is new' : ''}.`
    report(finding(isError ? 'error' : 'warning', 'missing-path', line, message, suggestions), path)
  }
  return [...findings.values()]
}
