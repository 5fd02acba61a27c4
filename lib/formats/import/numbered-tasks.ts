import { numberer, taskOfItem, type Item } from './checkbox-items'
import type { ReadTask } from './reading'

const NUMBERED = /^(?:\*\*)?(\d{1,4}[a-z]?(?:\.\d{1,4}[a-z]?){0,8})(\.|\)|:)?(?:\*\*)? +(\S.*)$/is

/** `1.` or `1.2` before a task's text. A bare number, as in "3 more tests", counts only where it is expected. */
function readNumber(text: string): { id: string; title: string; isMarked: boolean } | null {
  const [, id, mark, title] = NUMBERED.exec(text) ?? []
  return id && title ? { id, title, isMarked: mark !== undefined || id.includes('.') } : null
}

export function isNumbered({ text }: Item): boolean {
  return readNumber(text)?.isMarked === true
}

/** A task for each item. Its parent is the one that its number names, or else the one that it is nested in. */
export function numberedTasks(items: Item[]): Map<Item, ReadTask> {
  const numbers = items.map(({ text, parent }) => {
    const number = readNumber(text)
    return number?.isMarked || !parent ? number : null
  })
  const nextId = numberer(
    numbers.map((number) => number?.id),
    'item-',
  )
  const tasks = new Map<Item, ReadTask>()
  const ids = new Set<string>()
  for (const [index, item] of items.entries()) {
    const number = numbers[index]
    const above = number?.id.replace(/\.?[^.]+$/, '') ?? ''
    const parentId = ids.has(above) ? above : ((item.parent && tasks.get(item.parent)?.id) ?? null)
    const id = number?.id ?? nextId(parentId)
    tasks.set(item, taskOfItem(item, { id, parentId, title: number?.title ?? item.text }))
    ids.add(id)
  }
  return tasks
}
