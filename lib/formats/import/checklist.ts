import { numberer, readItems, taskOfItem, type Item } from './checkbox-items'
import type { ImportFormat } from './import-format'
import type { ReadTask } from './reading'

const TASK_HEADING = /^Task \d{1,4}(?:[-.]\d{1,4}){0,3}[a-z]?(?:[:.](?!\d)| [—–-] ) ?(?=\S)/i

/** In a file with no checkbox, such as one of GSD's quick plans, these are the tasks. */
function isTaskHeading(text: string): boolean {
  return TASK_HEADING.test(text)
}

/** Any checkbox is a task, and waits for those nested in it. */
function readChecklist(items: Item[]): ReadTask[] {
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

export const checklist: ImportFormat = {
  id: 'checklist',
  name: 'Checklist',
  read: (file) => file.reading({ tasks: readChecklist(file.items) }),
}

export const taskHeadings: ImportFormat = {
  ...checklist,
  read: (file) =>
    file.items.length === 0 && file.hasHeading(isTaskHeading)
      ? file.reading({ tasks: readChecklist(readItems(file.outline, isTaskHeading)) })
      : null,
}
