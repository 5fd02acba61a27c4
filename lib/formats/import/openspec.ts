import type { Item } from './checkbox-items'
import type { ImportFormat } from './import-format'
import { isNumbered, numberedTasks } from './numbered-tasks'
import type { ReadTask } from './reading'

/** Each group waits for the one before it. Within a group there is no order. */
function readOpenSpec(items: Item[]): ReadTask[] {
  const tasks = numberedTasks(items)
  let group: { key: string; name: string; after: string[]; ids: string[] } | undefined
  for (const [{ part }, task] of tasks) {
    const number = /^\d+(?=\.)/.exec(task.id)?.[0]
    const key = `${part.heading} ${number ?? ''}`
    if (!group || (task.parentId === null && key !== group.key && (number ?? part.heading !== group.name))) {
      group = { key, name: part.heading, after: group?.ids ?? [], ids: [] }
    }
    task.group = group.name
    task.after = group.after
    if (task.parentId === null) group.ids.push(task.id)
  }
  return [...tasks.values()]
}

export const openSpec: ImportFormat = {
  id: 'openspec',
  name: 'OpenSpec',
  place: /(?:^|\/)openspec\/changes\/.+\/tasks\.md$/,
  read: (file) => (file.most(isNumbered) ? file.reading({ tasks: readOpenSpec(file.items) }) : null),
}
