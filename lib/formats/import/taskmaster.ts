import type { AuditFinding } from '@/lib/engine/import/imported-plan'
import { refuse } from '@/lib/engine/refusal'
import { MOST_DEPTH } from '@/lib/formats/markdown/parse'
import { shortened } from '@/lib/text/wording'
import { isRecord } from '@/lib/engine/same-json'
import type { ImportFormat } from './import-format'
import { distinctFiles, mentionedFiles, titleFiles, withTargets } from './mentioned-files'
import {
  checkTaskCount,
  lineFinder,
  newTask,
  statusNamed,
  unreadable,
  withoutFences,
  type Reading,
  type ReadTask,
} from './reading'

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

/** Gives the line of the next `"id"` with a value after an offset, since JSON.parse keeps no positions. */
function idLines(text: string, from: number): (id: string) => number | undefined {
  const lineAt = lineFinder(text)
  const lines = new Map<string, number[]>()
  for (const { 1: id = '', index } of [...text.matchAll(/"id"\s{0,9}:\s{0,9}"?([^",\s}]{1,200})/gi)].reverse()) {
    if (index < from) break
    const known = lines.get(id) ?? []
    known.push(lineAt(index))
    lines.set(id, known)
  }
  return (id) => lines.get(id)?.pop()
}

function readTag(list: unknown[], lineOf: (id: string) => number | undefined, findings: AuditFinding[]): ReadTask[] {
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
    const isWhole = !parent || own.startsWith(`${parent.id}.`)
    const details = ['description', 'details']
      .map((name) => textOf(field(entry, name)))
      .filter(Boolean)
      .join('\n\n')
    // What follows this tag is a diary of the work, and plans nothing.
    const planned = withoutFences((details.split('<info added')[0] ?? '').split('\n'))
    const task = newTask({
      id: isWhole ? own : `${parent.id}.${own}`,
      title,
      line,
      status: statusNamed(textOf(field(entry, 'status'))),
      parentId: parent?.id ?? null,
      group: parent?.group ?? `${own}. ${title}`,
      dependencies: listOf(field(entry, 'dependencies')).map(textOf).filter(Boolean),
      files: distinctFiles([
        ...titleFiles(title, line),
        ...withTargets(
          planned.flatMap((text) => mentionedFiles(text, line)),
          0,
        ),
      ]).filter(({ role }) => role !== 'command'),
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
      const meant = [...sibling, named]
      return meant.find((id) => ids.has(id)) ?? byOwnId.get(named) ?? meant[0] ?? named
    })
  }
  return tasks
}

/** Each tag is a plan of its own. Unless one is chosen, that is `master`, or else the first. */
function readTaskMaster(text: string, chosen: string | undefined): Reading {
  const root = parse(text)
  const entries = Array.isArray(field(root, 'tasks'))
    ? [['master', root] as const]
    : Object.entries(isRecord(root) ? root : {})
  const tags = new Map(
    entries.filter(([, tag]) => Array.isArray(field(tag, 'tasks')) && listOf(field(tag, 'tasks')).length > 0),
  )
  const all = [...tags.keys()]
  const name = chosen ?? (tags.has('master') ? 'master' : (all[0] ?? ''))
  if (chosen !== undefined && !tags.has(name)) {
    refuse('invalid', `No task has the tag “${shortened(name, 80)}”. Choose from: ${all.slice(0, 50).join(', ')}.`)
  }
  const from =
    all.length > 1
      ? [...text.matchAll(/("(?:[^"\\\n]|\\.){1,200}")\s{0,9}:\s{0,9}\{/g)].find(
          ([, key]) => key === JSON.stringify(name),
        )?.index
      : 0
  const findings: AuditFinding[] = []
  const tasks = readTag(listOf(field(tags.get(name), 'tasks')), idLines(text, from ?? 0), findings)
  const about = field(tags.get(name), 'metadata') ?? field(root, 'meta')
  return {
    title: textOf(field(about, 'projectname')) || (name === 'master' ? '' : name),
    overview: '',
    criteria: [],
    tasks,
    findings,
    tags: { all, chosen: name },
  }
}

export const taskMaster: ImportFormat = {
  id: 'taskmaster',
  name: 'Task Master',
  place: /(?:^|\/)(?:tasks|\.taskmaster)\/tasks\.json$/,
  read: ({ text, tag }) => (text.trimStart().startsWith('{') ? readTaskMaster(text, tag) : null),
}
