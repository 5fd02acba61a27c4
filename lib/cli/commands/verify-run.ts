import { relative, resolve, sep } from 'node:path'
import { taskName } from '@/lib/engine/import/imported-plan'
import { Refused } from '@/lib/engine/refusal'
import type { MissedFile } from '@/lib/engine/tasks/commits'
import { isInsideRepository } from '@/lib/engine/tasks/unit-rows'
import { planFileText } from '@/lib/formats/plan-file-text'
import { missedFiles } from '@/lib/grounding/verify/missed-files'
import { isFalseTick, verifyChange, type Verification, type VerifiedTask } from '@/lib/grounding/verify/verify-change'
import { GitError } from '@/lib/repo/git/git-error'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'
import { countOf, listOf } from '@/lib/text/wording'
import { localSnapshots, unlessTooLarge } from './local-snapshots'
import { printable, readBytes } from './plan-file'

export interface VerifyOptions {
  repo: string
  base: string
  head: string
  tag?: string
  json?: boolean
}

const UNCHECKED = 2

function remarksOn(task: VerifiedTask): string[] {
  const { done, backed, earlier, untouched, test, symbols } = task
  const name = taskName(task)
  if (isFalseTick(task)) {
    const files = untouched.length > 0 ? `its files: ${listOf(untouched)}` : 'its subtasks’ files'
    return [`error: ${name} is ticked, but the change touches none of ${files}.`]
  }
  if (!backed || earlier) return []
  if (!done) return [`note: ${name} is not ticked, and the change touches its files.`]
  const absent = symbols.flatMap(({ name, found }) => (found ? [] : name))
  return [
    ...(untouched.length > 0 ? [`warning: ${name} left ${listOf(untouched)} untouched.`] : []),
    ...(test === 'missing' ? [`warning: ${name} is ticked, but its test does not exist.`] : []),
    ...(absent.length > 0 ? [`warning: ${name} was to add ${listOf(absent)}, which the changed code lacks.`] : []),
  ]
}

/** A line a remark, in the form that editors and CI logs link to its place. */
function verifyText({ tasks, changed, outside }: Verification, omissions: MissedFile[], file: string): string {
  const count = (test: (task: VerifiedTask) => boolean): number => tasks.filter(test).length
  const unverifiable = count((task) => task.done && task.unverifiable)
  return [
    ...tasks.flatMap((task) => remarksOn(task).map((remark) => `${file}:${task.line}: ${remark}`)),
    ...outside.map((path) => `${path}: warning: This change lies outside the plan.`),
    ...omissions.map(({ path, reason }) => `${path}: note: This may need a change too. ${reason}.`),
    `${countOf(tasks.length, 'task')}: ${count(({ done }) => done)} ticked, ${count(({ backed }) => backed)} backed. ` +
      `${countOf(changed.length, 'changed file')}, ${outside.length} outside the plan.`,
    ...(unverifiable > 0 ? [`${countOf(unverifiable, 'tick')} could not be checked, for want of a named file.`] : []),
  ].join('\n')
}

export async function runVerify(
  file: string,
  options: VerifyOptions,
): Promise<{ stdout: string; stderr: string; exitCode: number }> {
  const name = file === '-' ? 'Standard input' : file
  try {
    const text = planFileText(await readBytes(file))
    const gitDir = resolve(options.repo)
    const [base, head] = await Promise.all([resolveCommit(gitDir, options.base), resolveCommit(gitDir, options.head)])
    const place = relative(gitDir, resolve(file)).replaceAll(sep, '/')
    const path = file !== '-' && isInsideRepository(place) ? place : null
    const verified = await verifyChange({ text, path, tag: options.tag, gitDir, base, head })
    // Only the omissions need an index, so the rest is given even for a repository that is too large for one.
    const snapshot = await unlessTooLarge(localSnapshots()(gitDir, verified.from))
    const omissions = snapshot ? await missedFiles(verified, snapshot) : []
    const { format, from, tasks, outside } = verified
    const printed = options.json
      ? JSON.stringify({ format, base: from, head, tasks, outside, omissions }, null, 2)
      : printable(verifyText(verified, omissions, name))
    return { stdout: `${printed}\n`, stderr: '', exitCode: tasks.some(isFalseTick) ? 1 : 0 }
  } catch (error) {
    if (!(error instanceof Refused || error instanceof GitError)) throw error
    return { stdout: '', stderr: printable(`${name}: ${error.message}\n`), exitCode: UNCHECKED }
  }
}
