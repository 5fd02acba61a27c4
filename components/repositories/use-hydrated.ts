import { useSyncExternalStore } from 'react'

const never = (): (() => void) => () => undefined

/** False until the page's script has taken over. Before that, what is typed or pressed would be lost. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  )
}
