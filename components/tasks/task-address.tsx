import { parseAsString, useQueryStates } from 'nuqs'
import { createContext, use, useMemo, type ReactNode } from 'react'

/** The open drawer, the task in focus on the graph, whether the graph is folded, and the checklist's filter. */
const PARTS = { task: parseAsString, focus: parseAsString, graph: parseAsString, show: parseAsString }

interface TaskAddress {
  setAddress: (parts: Partial<Record<keyof typeof PARTS, string | null>>) => void
  /** Opens a task's drawer by its label, or closes it. */
  openTask: (label: string | null) => void
}

const Context = createContext<TaskAddress | null>(null)

/** One subscription for all: with one a row, each change of the address would draw thousands of rows again. */
export function TaskAddressProvider({ children }: { children: ReactNode }): ReactNode {
  const [, set] = useQueryStates(PARTS)
  const address = useMemo((): TaskAddress => {
    const setAddress: TaskAddress['setAddress'] = (parts) => {
      // Opening the drawer or the focus is a step that Back undoes. Moving on from there, or leaving, is not.
      const present = new URLSearchParams(location.search)
      const isStep = (['task', 'focus'] as const).some((part) => parts[part] && !present.has(part))
      void set(parts, { history: isStep ? 'push' : 'replace' })
    }
    return { setAddress, openTask: (task) => setAddress({ task }) }
  }, [set])
  return <Context value={address}>{children}</Context>
}

export function useTaskAddress(): TaskAddress {
  const address = use(Context)
  if (!address) throw new Error('There is no TaskAddressProvider above this component.')
  return address
}
