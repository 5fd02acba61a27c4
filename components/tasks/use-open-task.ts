import { useSearchParams } from 'next/navigation'

/** Opens a task's drawer by its label, or closes it. Next follows the change without asking the server. */
export function openTask(label: string | null): void {
  const url = new URL(window.location.href)
  // Opening the drawer is a step that Back undoes. Moving between tasks, or closing it, is not.
  const isOpening = label !== null && !url.searchParams.has('task')
  if (label === null) url.searchParams.delete('task')
  else url.searchParams.set('task', label)
  window.history[isOpening ? 'pushState' : 'replaceState'](null, '', url)
}

export function useOpenTask(): string | null {
  return useSearchParams().get('task')
}
