import { numberer, taskOfItem, type Item } from './checkbox-items'
import type { ReadTask } from './reading'

const TASK_HEADING = /^Task \d{1,4}(?:[-.]\d{1,4}){0,3}[a-z]?(?:[:.](?!\d)| [—–-] ) ?(?=\S)/i

/** In a file with no checkbox, such as one of GSD's quick plans, these are the tasks. */
export function isTaskHeading(text: string): boolean {
  return TASK_HEADING.test(text)
}

/** Any checkbox is a task, and waits for those nested in it. */
export function readChecklist(items: Item[]): ReadTask[] {
  const nextId = numberer()
  const tasks = new Map<Item | null, ReadTask>()
  for (const item of items) {
    const parent = tasks.get(item.parent)
    const parentId = parent?.id ?? null
    const title = item.mark === '#' ? item.text.replace(TASK_HEADING, '') : item.text
    const task = taskOfItem(item, { id: nextId(parentId), title, parentId, group: item.part.heading })
    parent?.after.push(task.id)
    tasks.set(item, task)
  }
  return [...tasks.values()]
}
