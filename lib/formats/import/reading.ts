import { finding, type AuditFinding, type ImportedPlan, type ImportedTask } from '@/lib/engine/import/imported-plan'
import { LIMITS } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import type { TaskStatus } from '@/lib/engine/tasks/task'
import { formatCount, shortened } from '@/lib/text/wording'

const MOST_PATHS = 20_000

export interface ReadTask extends ImportedTask {
  /** Dependencies that only its place in the file implies. They give way to stated ones. */
  after: string[]
}

/** What a format's reader finds, before the checks that all formats share. */
export interface Reading extends Omit<ImportedPlan, 'format' | 'tasks'> {
  tasks: ReadTask[]
}

export function newTask(fields: Pick<ReadTask, 'id' | 'title' | 'line'> & Partial<ReadTask>): ReadTask {
  return {
    status: 'not-started',
    parentId: null,
    group: '',
    dependencies: [],
    after: [],
    files: [],
    criterion: null,
    details: '',
    ...fields,
  }
}

const STATUSES = new Map<string, TaskStatus>([
  ['done', 'completed'],
  ['completed', 'completed'],
  ['in-progress', 'in-progress'],
  ['review', 'for-review'],
  ['blocked', 'blocked'],
  ['cancelled', 'skipped'],
])

export function statusNamed(name: string): TaskStatus {
  return STATUSES.get(name.toLowerCase().replace(/[_ ]/, '-')) ?? 'not-started'
}

export function checkTaskCount(count: number): void {
  if (count <= LIMITS.tasks) return
  refuse('too_large', `A plan can have at most ${formatCount(LIMITS.tasks)} tasks. Divide it into several plans.`)
}

export function checkPathCount(count: number): void {
  if (count <= MOST_PATHS) return
  refuse('too_large', `A plan’s tasks can name at most ${formatCount(MOST_PATHS)} paths. Divide it into several plans.`)
}

export function unreadable(line: number, text: string, why: string): AuditFinding {
  return finding('warning', 'unreadable-line', line, `“${shortened(text.trim(), 80)}” ${why}`)
}

/** Gives the line of each offset of a text. */
export function lineFinder(text: string): (offset: number) => number {
  const ends = Array.from(text.matchAll(/\n/g), ({ index }) => index)
  return (offset) => {
    let [low, high] = [0, ends.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((ends[middle] ?? 0) < offset) low = middle + 1
      else high = middle
    }
    return low + 1
  }
}

/** The lines with fenced code emptied, judged without a parser. */
export function withoutFences(lines: string[]): string[] {
  let fence: string | undefined
  return lines.map((line) => {
    const text = line.trim()
    const mark = /^(?:`{3,}|~{3,})/.exec(text)?.[0]
    if (fence !== undefined) fence = mark === text && mark.startsWith(fence) ? undefined : fence
    else if (mark !== undefined && !text.includes('`', mark.length)) fence = mark
    else return line
    return ''
  })
}
