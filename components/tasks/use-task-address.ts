import { useSearchParams } from 'next/navigation'

/** The open drawer, the task in focus on the graph, whether the graph is folded, and the checklist's filter. */
type Part = 'task' | 'focus' | 'graph' | 'show'

/** Next follows the change without asking the server. */
export function setAddress(parts: Partial<Record<Part, string | null>>): void {
  const url = new URL(window.location.href)
  // Opening the drawer or the focus is a step that Back undoes. Moving on from there, or leaving, is not.
  const isStep = (['task', 'focus'] as const).some((part) => parts[part] && !url.searchParams.has(part))
  for (const [part, value] of Object.entries(parts)) {
    if (value === null) url.searchParams.delete(part)
    else url.searchParams.set(part, value)
  }
  window.history[isStep ? 'pushState' : 'replaceState'](null, '', url)
}

/** Opens a task's drawer by its label, or closes it. */
export function openTask(label: string | null): void {
  setAddress({ task: label })
}

export function useAddress(part: Part): string | null {
  return useSearchParams().get(part)
}
