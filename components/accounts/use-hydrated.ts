import { useSyncExternalStore } from 'react'

const neverChanges = (): (() => void) => () => undefined

/** False until scripts run. A form sent before then would load the page again and lose what was typed. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  )
}
