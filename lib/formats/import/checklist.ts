import { numberer, taskOfItem, type Item } from './checkbox-items'
import type { ImportFormat, PlanFile } from './import-format'
import type { ReadTask } from './reading'
import { withSharedFiles } from './shared-files'

/** Each checkbox is a task, waits for those nested in it, and has its share of the files that other sections name. */
export function readChecklist({ outline }: PlanFile, items: Item[]): ReadTask[] {
  const nextId = numberer()
  const tasks = new Map<Item | null, ReadTask>()
  for (const item of items) {
    const parent = tasks.get(item.parent)
    const parentId = parent?.id ?? null
    const task = taskOfItem(item, { id: nextId(parentId), title: item.text, parentId, group: item.part.heading })
    parent?.after.push(task.id)
    tasks.set(item, task)
  }
  return withSharedFiles([...tasks.values()], outline)
}

export const checklist: ImportFormat = {
  id: 'checklist',
  name: 'Checklist',
  read: (file) => file.reading({ tasks: readChecklist(file, file.items) }),
}
