import { numberer, taskOfItem, type Item } from './checkbox-items'
import type { ReadTask } from './reading'

/** Any checkbox is a task, and waits for those nested in it. */
export function readChecklist(items: Item[]): ReadTask[] {
  const nextId = numberer()
  const tasks = new Map<Item | null, ReadTask>()
  for (const item of items) {
    const parent = tasks.get(item.parent)
    const parentId = parent?.id ?? null
    const task = taskOfItem(item, { id: nextId(parentId), title: item.text, parentId, group: item.part.heading })
    parent?.after.push(task.id)
    tasks.set(item, task)
  }
  return [...tasks.values()]
}
