import type { Plan } from '@/lib/engine/plan/plan'
import { isFinished, liveTasks, type Task } from '@/lib/engine/tasks/task'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { appended, openIndex, opensWithId, type UpdatedIndex } from './index-file'
import { escapedCode, inline } from './markdown/escape'
import { firstLine, headingText, lastLine, linesOf } from './markdown/parse'
import { taskPath } from './plan-paths'

type Indexed = Pick<Plan, 'key' | 'title' | 'tasks'>

const TASK_LINE = /^(?:\[(.?)\]\s+|~~)\**([a-z\d][a-z\d.-]{0,80}(?= — )|T\d+[a-z]*\b)/i

const HOLD_MARK = '**On hold.** '

function taskLine(key: string, task: Task): string {
  if (task.retired) return `- ~~${task.label} — ${inline(task.title)}~~ (retired)`
  const about = [
    task.unitLabel && escapedCode(task.unitLabel),
    task.criterion && `AC: ${inline(task.criterion)}`,
  ].filter(Boolean)
  const mark = task.status === 'completed' ? 'x' : ' '
  return `- [${mark}] ${task.label} — ${inline(task.title)}${about.length > 0 ? ` (${about.join(', ')})` : ''} — ${escapedCode(taskPath(key, task))}`
}

/** Whether each task of an index is ticked, by its label in lower case. */
export function readTicks(text: string): Map<string, boolean> {
  const index = openIndex(text)
  const ticks = linesOf(index, index.blocks).flatMap(({ text: line, kind }) => {
    const [, mark, label] = (kind === 'item' ? TASK_LINE.exec(line) : null) ?? []
    return label && mark !== undefined ? [[label.toLowerCase(), mark.toLowerCase() === 'x'] as const] : []
  })
  return new Map(ticks)
}

/** Why nobody should start on the plan's checklist, or null. */
export function holdOfIndex(plan: Plan): string | null {
  return liveTasks(plan.tasks).some(({ status }) => !isFinished(status)) ? holdOnWork(plan) : null
}

/** The task index with this plan's lines brought up to date; all else stays. Read its ticks into the plan first. */
export function updateTaskIndex(
  existing: string,
  { key, title, tasks }: Indexed,
  hold: string | null = null,
): UpdatedIndex {
  const held = hold === null ? [] : ['', `${HOLD_MARK}${hold}`]
  const index = openIndex(existing)
  const heading = `## ${key} — ${inline(title)}`
  const start = index.blocks.findLastIndex(
    (block) =>
      block.type === 'heading' &&
      block.depth <= 2 &&
      opensWithId(headingText(block), key) &&
      !headingText(block).startsWith(`${key}-`),
  )
  const opening = index.blocks[start]
  if (!opening) {
    const content = index.save(
      appended(index.lines, [heading, ...held, '', ...tasks.map((task) => taskLine(key, task))].join('\n')),
    )
    const warning = `The task index has no section “## ${key} — …”, so one was added at its end.`
    return { content, warning: existing.trim() === '' ? null : warning }
  }

  const end = index.blocks.findIndex((block, at) => at > start && block.type === 'heading' && block.depth <= 2)
  const known = new Map<string, number>()
  for (const { number, text, kind } of linesOf(index, index.blocks.slice(start + 1, end === -1 ? undefined : end))) {
    const label = kind === 'item' ? TASK_LINE.exec(text)?.[2] : undefined
    if (label) known.set(label.toLowerCase(), number)
  }

  // Each entry stands for one line of the old index, and grows by the new lines that follow it.
  const lines = index.lines.map((line) => [line])
  if (firstLine(opening) === lastLine(opening)) lines[firstLine(opening) - 1] = [heading]
  let last = lastLine(opening) - 1
  if (index.lines[last + 1] === '' && index.lines[last + 2]?.startsWith(HOLD_MARK)) lines.splice(last + 1, 2, [], [])
  lines[last]?.push(...held)
  if (hold !== null && index.lines[last + 1]?.trim()) lines[last]?.push('')
  for (const task of tasks) {
    const label = task.label.toLowerCase()
    // T02 became T02a when its criterion was split.
    const old = known.get(label) ?? known.get(label.replace(/(?<=\d)a$/, ''))
    if (old) {
      lines[old - 1] = [taskLine(key, task)]
      last = old - 1
      while (/^\s+\S/.test(index.lines[last + 1] ?? '') && !/^\s*[-+*] \[.?\] T\d/.test(index.lines[last + 1] ?? ''))
        last++
    } else {
      if (task === tasks[0]) lines[last]?.push('')
      lines[last]?.push(taskLine(key, task))
    }
  }
  return { content: index.save(lines.flat()), warning: null }
}
