import { useSearchParams } from 'next/navigation'

/** Opens a task's drawer by its label, or closes it. Next follows the change without asking the server. */
export function openTask(label: string | null): void {
  const url = new URL(window.location.href)
  if (label === null) url.searchParams.delete('task')
  else url.searchParams.set('task', label)
  window.history.replaceState(null, '', url)
}

export function useOpenTask(): string | null {
  return useSearchParams().get('task')
}
