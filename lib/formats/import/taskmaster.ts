import type { AuditFinding } from '@/lib/engine/import/imported-plan'
import { refuse } from '@/lib/engine/refusal'
import type { TaskStatus } from '@/lib/engine/tasks/task'
import { MOST_DEPTH } from '@/lib/formats/markdown/parse'
import { isRecord } from '@/lib/engine/same-json'
import type { ImportFormat } from './import-format'
import { distinctFiles, mentionedFiles } from './mentioned-files'
import { checkTaskCount, lineFinder, newTask, unreadable, withoutFences, type Reading, type ReadTask } from './reading'

const STATUSES = new Map<string, TaskStatus>([
  ['done', 'completed'],
  ['completed', 'completed'],
  ['in-progress', 'in-progress'],
  ['review', 'for-review'],
  ['blocked', 'blocked'],
  ['cancelled', 'skipped'],
])

function checkDepth(text: string): void {
  let depth = 0
  let isInString = false
  for (let at = 0; at < text.length; at++) {
    const character = text[at]
    if (character === '"') isInString = !isInString
    else if (isInString) at += Number(character === '\\')
    else if (character === '}' || character === ']') depth--
    else if ((character === '{' || character === '[') && ++depth > MOST_DEPTH) {
      refuse('too_large', `Line ${lineFinder(text)(at)} is nested more than ${MOST_DEPTH} deep. Flatten it.`)
    }
  }
}

function parse(text: string): unknown {
  checkDepth(text)
  try {
    return JSON.parse(text)
  } catch (error) {
    const offset = /position (\d+)/.exec(String(error))?.[1]
    const where = offset === undefined ? 'This' : `Line ${lineFinder(text)(Number(offset))}`
    return refuse('invalid', `${where} is not valid JSON. Look for a stray comma or a missing quote or bracket.`)
  }
}

function field(record: unknown, name: string): unknown {
  return isRecord(record) ? Object.entries(record).find(([key]) => key.toLowerCase() === name)?.[1] : undefined
}

function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value]
}

/** Gives the line of the next `"id"` with a value, since JSON.parse keeps no positions. */
function idLines(text: string): (id: string) => number | undefined {
  const lineAt = lineFinder(text)
  const lines = new Map<string, number[]>()
  for (const { 1: id = '', index } of [...text.matchAll(/"id"\s{0,9}:\s{0,9}"?([^",\s}]{1,200})/gi)].reverse()) {
    const known = lines.get(id) ?? []
    known.push(lineAt(index))
    lines.set(id, known)
  }
  return (id) => lines.get(id)?.pop()
}

function readTag(
  list: unknown[],
  prefix: string,
  lineOf: (id: string) => number | undefined,
  findings: AuditFinding[],
): ReadTask[] {
  const tasks: ReadTask[] = []
  const byOwnId = new Map<string, string>()
  function add(entry: unknown, parent: ReadTask | null): void {
    const own = textOf(field(entry, 'id'))
    const title = textOf(field(entry, 'title')) || textOf(field(entry, 'description'))
    const line = lineOf(own) ?? tasks.at(-1)?.line ?? 1
    if (own === '' || title === '') {
      checkTaskCount(findings.push(unreadable(line, JSON.stringify(entry), 'needs an id and a title to be a task.')))
      return
    }
    const isWhole = !parent || `${prefix}${own}`.startsWith(`${parent.id}.`)
    const details = ['description', 'details']
      .map((name) => textOf(field(entry, name)))
      .filter(Boolean)
      .join('\n\n')
    // What follows this tag is a diary of the work, and plans nothing.
    const planned = withoutFences((details.split('<info added')[0] ?? '').split('\n'))
    const task = newTask({
      id: isWhole ? prefix + own : `${parent.id}.${own}`,
      title,
      line,
      status: STATUSES.get(textOf(field(entry, 'status')).toLowerCase().replace(/[_ ]/, '-')) ?? 'not-started',
      parentId: parent?.id ?? null,
      group: parent?.group ?? `${prefix}${own}. ${title}`,
      dependencies: listOf(field(entry, 'dependencies')).map(textOf).filter(Boolean),
      files: distinctFiles([title, ...planned].flatMap((text) => mentionedFiles(text, line))),
      criterion: textOf(field(entry, 'teststrategy')) || textOf(field(entry, 'acceptancecriteria')) || null,
      details,
    })
    checkTaskCount(tasks.push(task))
    if (!/^\d+$/.test(own)) byOwnId.set(own, task.id)
    for (const subtask of listOf(field(entry, 'subtasks'))) add(subtask, task)
  }
  for (const entry of list) add(entry, null)

  const ids = new Set(tasks.map(({ id }) => id))
  for (const task of tasks) {
    task.dependencies = task.dependencies.map((named) => {
      // A bare id in a subtask means a sibling, if there is one.
      const sibling = task.parentId === null || named.includes('.') ? [] : [`${task.parentId}.${named}`]
      const meant = [...sibling, prefix + named]
      return meant.find((id) => ids.has(id)) ?? byOwnId.get(named) ?? meant[0] ?? named
    })
  }
  return tasks
}

/** With several tags, the ids of all but `master` open with their tag. */
function readTaskMaster(text: string): Reading {
  const root = parse(text)
  const entries = Array.isArray(field(root, 'tasks'))
    ? [['master', root] as const]
    : Object.entries(isRecord(root) ? root : {})
  const tags = entries
    .map(([name, tag]) => ({ name, tag, list: field(tag, 'tasks') }))
    .filter(({ list }) => Array.isArray(list) && list.length > 0)
  const lineOf = idLines(text)
  const findings: AuditFinding[] = []
  const tasks: ReadTask[] = []
  for (const { name, list } of tags) {
    const prefix = tags.length > 1 && name !== 'master' ? `${name}-` : ''
    checkTaskCount(tasks.push(...readTag(listOf(list), prefix, lineOf, findings)))
  }
  const about = field(tags[0]?.tag, 'metadata') ?? field(root, 'meta')
  return {
    title: textOf(field(about, 'projectname')),
    overview: '',
    criteria: [],
    tasks,
    findings,
  }
}

export const taskMaster: ImportFormat = {
  id: 'taskmaster',
  name: 'Task Master',
  place: /(?:^|\/)(?:tasks|\.taskmaster)\/tasks\.json$/,
  read: ({ text }) => (text.trimStart().startsWith('{') ? readTaskMaster(text) : null),
}
