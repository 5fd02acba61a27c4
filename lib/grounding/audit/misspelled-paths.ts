import { fileFinding, type AuditFinding, type ImportedTask } from '@/lib/engine/import/imported-plan'
import { distinctFiles, mentionedFiles } from '@/lib/formats/import/mentioned-files'
import { withoutFences } from '@/lib/formats/import/reading'
import { slipsBetween } from '@/lib/grounding/claims/nearest-paths'
import { folderOf } from './audit-paths'
import type { AuditSource } from './audit-source'

const MOST_LINES = 5_000
const MOST_PATHS = 500
const MOST_FOLDERS = 5
/** In a shorter name, as in en.json and es.json, one letter makes another word. */
const SHORTEST_STEM = 4

function isSlipOf(name: string, real: string): boolean {
  // Numbered files, such as migrations, differ by a digit on purpose.
  const isNumbered = name.replace(/\d/g, '') === real.replace(/\d/g, '')
  return !isNumbered && Math.abs(name.length - real.length) <= 1 && slipsBetween(name, real) === 1
}

/**
 * Warns of a path that is one slip from a file of its folder, wherever it stands: in the prose around the tasks, or
 * as a file that may be new. No other check can doubt those. `reported` is what the other checks have found.
 */
export function findMisspelledPaths(
  text: string,
  tasks: ImportedTask[],
  { tree, endingIn }: AuditSource,
  reported: AuditFinding[],
): AuditFinding[] {
  const ofTasks = tasks.flatMap(({ files }) => files)
  const declared = new Set(
    ofTasks.flatMap(({ path, intent, basis }) => (intent === 'create' && basis === 'label' ? path : [])),
  )
  const inProse = withoutFences(text.split(/\r\r?\n|\r|\n/, MOST_LINES)).flatMap((line, at) =>
    mentionedFiles(line, at + 1),
  )
  const missing = distinctFiles([...ofTasks, ...inProse])
    .filter(({ path }) => /\/[^/]+$/.test(path) && !declared.has(path))
    .slice(0, MOST_PATHS)
    .filter(({ path }) => endingIn(path).length === 0 && !reported.some(({ message }) => message.includes(path)))
  if (missing.length === 0) return []

  const byFolder = new Map(
    missing.flatMap(({ path }) => endingIn(folderOf(path))).map((folder) => [folder, [] as string[]]),
  )
  for (const file of tree.files) byFolder.get(folderOf(file))?.push(file)
  return missing.flatMap(({ path, line }) => {
    const name = path.slice(folderOf(path).length)
    if (name.replace(/(?<=.)\..*/, '').length < SHORTEST_STEM) return []
    const meant = endingIn(folderOf(path))
      .slice(0, MOST_FOLDERS)
      .flatMap((folder) => byFolder.get(folder)?.filter((real) => isSlipOf(name, real.slice(folder.length))) ?? [])
    const message = `${path} does not exist, and is one letter from a file that does.`
    return meant.length === 0 ? [] : fileFinding(path, 'warning', 'missing-path', line, message, meant.slice(0, 3))
  })
}
