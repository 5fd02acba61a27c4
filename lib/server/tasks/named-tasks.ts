import type { Task } from '@/lib/engine/tasks/task'

/** The tasks whose full id, `<plan key>-<label>`, is in a commit's message. An imported label can be any text. */
export function namedTasks<Each extends Pick<Task, 'label'>>(message: string, key: string, tasks: Each[]): Each[] {
  const named = new Set<Each>()
  const pieces = message.toLowerCase().split(`${key.toLowerCase()}-`)
  for (const rest of pieces.slice(1)) {
    const isNamed = (label: string): boolean =>
      rest.startsWith(label) && !/^(?:[a-z\d]|\.\d)/.test(rest.slice(label.length))
    const exact = tasks
      .filter(({ label }) => isNamed(label.toLowerCase()))
      .sort((a, b) => b.label.length - a.label.length)
    // What was written for T02 before its split belongs to T02a, which kept its progress.
    const task = exact[0] ?? tasks.find(({ label }) => /\da$/.test(label) && isNamed(label.slice(0, -1).toLowerCase()))
    if (task) named.add(task)
  }
  return [...named]
}

export function planKeysIn(text: string): string[] {
  return [...new Set(text.match(/(?<!\d)\d{4}-\d\d-\d\d-\d{3,}/g))]
}
