import { useEffect } from 'react'

const TAKES_KEYS = 'input, textarea, select, [contenteditable], [role=dialog], [role=menu], [role=listbox]'

/** Single-letter shortcuts, which give way to typing, dialogs and menus. They go before the workspace's own. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const action = event.key.length === 1 ? actions[event.key.toLowerCase()] : undefined
      if (!action || event.repeat || event.metaKey || event.ctrlKey || event.altKey) return
      if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return
      event.preventDefault()
      event.stopPropagation()
      action()
    }
    window.addEventListener('keydown', onKey, { capture: true })
    return () => window.removeEventListener('keydown', onKey, { capture: true })
  }, [actions])
}
