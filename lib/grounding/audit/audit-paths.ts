import {
  fileFinding,
  taskName,
  type AuditFinding,
  type ImportedFile,
  type ImportedPlan,
  type ImportedTask,
} from '@/lib/engine/import/imported-plan'
import { isFinished } from '@/lib/engine/tasks/task'
import type { AuditSource } from './audit-source'
import { missingPathJudge } from './missing-paths'
import { parentOf, PlannedPaths, type Mention } from './planned-paths'
import type { Related } from './related-files'
import { unseenPathFinder } from './unseen-paths'

const MANIFESTS = `package.json pyproject.toml setup.py go.mod Cargo.toml Gemfile composer.json pubspec.yaml pom.xml
  build.gradle build.gradle.kts Package.swift mix.exs Packages/manifest.json`.split(/\s+/)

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

function existingFinding({ task, file }: Mention, places: string[], planned: PlannedPaths): AuditFinding[] {
  const { path, intent, basis, line } = file
  if (!task || isFinished(task.status) || intent !== 'create' || basis === 'hint') return []
  if (places[0]?.endsWith('/') || planned.deleted.has(path)) return []
  const message = `${taskName(task)} creates ${path}, which exists already. Say that it changes the file, or choose another name.`
  return [fileFinding(path, 'warning', 'existing-path', line, message)]
}

/** A path warns once, and is an error on each line that must be mended. */
function onceEach(findings: AuditFinding[]): AuditFinding[] {
  const errors = findings.filter(({ severity }) => severity === 'error')
  const seen = new Set(errors.map(({ path }) => path))
  const warnings = findings.filter(({ path, severity }) => severity === 'warning' && !seen.has(path) && seen.add(path))
  return [...new Map(errors.map((each) => [`${each.line} ${each.path}`, each])).values(), ...warnings]
}

/** Checks every path, and notes on each file of a task what can be claimed of it. */
export async function auditPaths(
  plan: ImportedPlan,
  source: AuditSource,
  related: Related,
  text: string,
): Promise<AuditFinding[]> {
  const planned = new PlannedPaths(plan)
  const placesOf = placeFinder(planned.mentions, source)
  const isUnseen = unseenPathFinder(source)
  const judgeMissing = missingPathJudge({ plan, planned, source, related, text })
  const findings: AuditFinding[] = []
  for (const mention of planned.mentions) {
    const { task, file } = mention
    const { path, intent, role } = file
    const places = placesOf(mention)
    const claim = task && claimOf(task, file, places)
    if (claim) file.claim = claim
    const removal = planned.remover(mention)
    if (removal) findings.push(...removedFinding(mention, removal))
    else if (places.length > 0) findings.push(...existingFinding(mention, places, planned))
    if (places.length > 0 || (await isUnseen(path))) continue

    const finding = removal ? null : await judgeMissing(mention)
    if (finding) findings.push(finding)
    if (!task || role || isFinished(task.status)) continue
    const mayBeNew = intent === 'create' || intent === 'test' || (intent === 'unknown' && /\/[^/]+$/.test(path))
    if (finding?.severity === 'error') file.claim = { path, intent: intent === 'delete' ? intent : 'modify' }
    else if (mayBeNew && source.tree.fileAbove(path) === null) {
      file.claim = { path, intent: intent === 'test' ? intent : 'create' }
    }
  }
  return onceEach(findings)
}
