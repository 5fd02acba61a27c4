import { useState, useSyncExternalStore } from 'react'
import { keepInTab, keptInTab } from './tab-storage'

const neverChanges = (): (() => void) => () => undefined

/** Text in a form that survives a reload. Setting it to '' forgets it. */
export function useKeptText(key: string): [string, (text: string) => void] {
  const kept = useSyncExternalStore(
    neverChanges,
    () => keptInTab(key),
    () => null,
  )
  const [typed, setTyped] = useState<string | null>(null)
  function setText(text: string): void {
    setTyped(text)
    keepInTab(key, text || null)
  }
  return [typed ?? (typeof kept === 'string' ? kept : ''), setText]
}
