import type { FoundStatus } from '@/lib/engine/publishing/publishing'
import { readStatus } from '@/lib/formats/read-artifacts/read-task'
import { readTicks } from '@/lib/formats/task-index'
import { splitParts, type Parts } from './parts'
import { kindOf, taskLabelOf } from './tracked-file'

export const CRITERION_PART = 'section:acceptancecriteria'
export const CHECKBOX = /^(\s*(?:[-+*]|\d+[.)])\s+\[)(.?)(?=\])/m

/** A file as one branch had it, and has it now. */
export interface Revision {
  path: string
  before: string
  after: string
}

function statusWord(parts: Parts): string {
  return /:\s*["']?([^"'#\n]*)/.exec(parts.get('key:status') ?? '')?.[1]?.trim() ?? ''
}

function isTicked(parts: Parts): boolean {
  return CHECKBOX.exec(parts.get(CRITERION_PART) ?? '')?.[2]?.toLowerCase() === 'x'
}

/** What one branch's edits say of each task, by its label in lower case, and the words that name no status. */
export function readStatuses(revisions: Revision[]): { statuses: Map<string, FoundStatus>; unknown: string[] } {
  const statuses = new Map<string, FoundStatus>()
  const unknown: string[] = []
  const tick = (label: string, isOn: boolean): void => void statuses.set(label, isOn ? 'completed' : 'unticked')
  for (const { before, after } of revisions.filter(({ path }) => kindOf(path) === 'checklist')) {
    const earlier = readTicks(before)
    for (const [label, isOn] of readTicks(after)) if (isOn !== (earlier.get(label) ?? false)) tick(label, isOn)
  }
  for (const revision of revisions) {
    const shown = taskLabelOf(revision.path)
    if (shown === null) continue
    const label = shown.toLowerCase()
    const [before, after] = [splitParts(revision.path, revision.before), splitParts(revision.path, revision.after)]
    const isTickedOff = statuses.get(label) === 'completed'
    if (isTicked(after) !== isTicked(before) && !isTickedOff) tick(label, isTicked(after))
    const word = statusWord(after)
    if (word === '' || word === (statusWord(before) || 'not-started')) continue
    const status = readStatus(word)
    if (status === null) unknown.push(`${shown} has the status “${word}”`)
    // Someone who started a task and then ticked it off has finished it.
    else if (!isTickedOff || (status !== 'in-progress' && status !== 'not-started')) statuses.set(label, status)
  }
  return { statuses, unknown }
}
