import { z } from 'zod'
import { finding, type AuditFinding } from '@/lib/engine/import/imported-plan'
import type { Item } from './checkbox-items'
import type { ImportFormat } from './import-format'
import { isNumbered, numberedTasks } from './numbered-tasks'
import { plain, type Outline } from './outline'
import { unreadable, type ReadTask } from './reading'

const idsSchema = z.array(z.union([z.string(), z.number()]).transform(String))
const wavesSchema = z.object({
  waves: z.array(z.union([idsSchema, z.object({ tasks: idsSchema }).transform(({ tasks }) => tasks)])),
})

function parseWaves(block: string): string[][] | undefined {
  try {
    return wavesSchema.parse(JSON.parse(block)).waves
  } catch {
    return undefined
  }
}

/** Each task follows the last one before it that is not optional. */
function putInOrder(tasks: Map<Item, ReadTask>): void {
  const byId = new Map<string | null, ReadTask>()
  const lastUnder = new Map<string | null, string>()
  for (const [{ isOptional }, task] of tasks) {
    const parent = byId.get(task.parentId)
    const previous = lastUnder.get(task.parentId)
    task.after = previous === undefined ? (parent?.after ?? []) : [previous]
    task.group = parent?.group ?? `${task.id}. ${task.title}`
    if (!isOptional) lastUnder.set(task.parentId, task.id)
    byId.set(task.id, task)
  }
}

/** Waves replace the order of the file for the tasks that they name, and so for the parents of those. */
function putInWaves(tasks: ReadTask[], waves: string[][], line: number): AuditFinding[] {
  const byId = new Map<string | null, ReadTask>(tasks.map((task) => [task.id, task]))
  let previous: string[] = []
  for (const wave of waves) {
    const ids = [...new Set(wave)].filter((id) => byId.has(id))
    for (const task of ids.flatMap((id) => byId.get(id) ?? [])) {
      task.after = previous
      const parent = byId.get(task.parentId)
      if (parent) parent.after = []
    }
    if (ids.length > 0) previous = ids
  }
  return [...new Set(waves.flat())]
    .filter((id) => !byId.has(id))
    .map((id) => finding('error', 'unknown-dependency', line, `A wave names ${id}, which is no task of this plan.`))
}

function readKiro(items: Item[], { code, raw }: Outline): { tasks: ReadTask[]; findings: AuditFinding[] } {
  const numbered = numberedTasks(items)
  putInOrder(numbered)
  const tasks = [...numbered.values()]
  const block = code.find(({ text }) => text.includes('"waves"'))?.text
  if (block === undefined) return { tasks, findings: [] }
  const line = raw.findIndex((text) => text.includes('"waves"')) + 1
  const waves = parseWaves(block)
  const why = 'is not a JSON list of waves, so the tasks keep the order of the file.'
  return { tasks, findings: waves ? putInWaves(tasks, waves, line) : [unreadable(line, raw[line - 1] ?? '', why)] }
}

export const kiro: ImportFormat = {
  id: 'kiro',
  name: 'Kiro',
  place: /(?:^|\/)\.kiro\/specs\/.+\/tasks\.md$/,
  read(file) {
    const { outline, items } = file
    const isKiro =
      items.some(({ parent, text }) => !parent && /^\d+\. /.test(plain(text))) ||
      outline.lines.some(({ text }) => /^_requirements:/i.test(text))
    return isKiro && file.most(isNumbered) ? file.reading(readKiro(items, outline)) : null
  },
}
