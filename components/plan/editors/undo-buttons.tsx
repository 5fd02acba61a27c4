import { Redo2, Undo2 } from 'lucide-react'
import { useEffect, useEffectEvent, useSyncExternalStore, type ReactNode } from 'react'
import { useSteps } from '@/components/plan/fields/use-steps'
import { usePlan } from '@/components/plan/plan-context'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { IconButton } from '@/components/ui/button'
import { NO_STEPS, type Stacks, type Steps } from '@/lib/client/plan/steps'

const WAYS = [
  { way: 'undo', verb: 'Undo', icon: Undo2, keys: 'Control+Z Meta+Z' },
  { way: 'redo', verb: 'Redo', icon: Redo2, keys: 'Control+Shift+Z Meta+Shift+Z' },
] as const

function wayOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): keyof Stacks | null {
  if (altKey || !(ctrlKey || metaKey)) return null
  if (key.toLowerCase() === 'z') return shiftKey ? 'redo' : 'undo'
  return key === 'y' && ctrlKey ? 'redo' : null
}

/** The keys stay the browser's own in a dialog, in text outside the plan, and in a field typed in since the last step. */
function useUndoKeys(steps: Steps, retrace: (way: keyof Stacks) => void): void {
  const onKeys = useEffectEvent(retrace)
  useEffect(() => {
    const stop = new AbortController()
    let typedIn = new WeakSet<EventTarget>()
    const unsubscribe = steps.subscribe(() => (typedIn = new WeakSet()))
    function onKeyDown(event: KeyboardEvent): void {
      const way = wayOf(event)
      const { target } = event
      if (!way || event.defaultPrevented || !(target instanceof Element) || target.closest('[role=dialog]')) return
      const isText = target.matches('input, textarea, [contenteditable=true]')
      if (isText && (typedIn.has(target) || !target.closest('article [data-field]'))) return
      if (steps.read()[way].length === 0) return
      event.preventDefault()
      onKeys(way)
    }
    window.addEventListener('input', ({ target }) => target && typedIn.add(target), stop)
    window.addEventListener('keydown', onKeyDown, stop)
    return () => {
      stop.abort()
      unsubscribe()
    }
  }, [steps])
}

function Buttons(): ReactNode {
  const { steps, retrace } = useSteps()
  const stacks = useSyncExternalStore(steps.subscribe, steps.read, () => NO_STEPS)
  const ways = WAYS.map((each) => ({ ...each, name: stacks[each.way].at(-1)?.name }))
  useUndoKeys(steps, retrace)
  usePaletteCommands(() =>
    ways.flatMap(({ way, verb, name }) => (name ? { id: way, label: `${verb} ${name}`, run: () => retrace(way) } : [])),
  )
  if (ways.every(({ name }) => !name)) return null
  return (
    <div className="flex">
      {ways.map(({ way, verb, icon, keys, name }) => (
        <IconButton
          key={way}
          label={name ? `${verb} ${name}` : `Nothing to ${way}`}
          icon={icon}
          aria-keyshortcuts={keys}
          data-repeatable
          // Not `disabled`, which would drop the focus at the last step.
          aria-disabled={!name}
          className="aria-disabled:pointer-events-none aria-disabled:opacity-40"
          onClick={() => retrace(way)}
        />
      ))}
    </div>
  )
}

/** Undo and redo, by button, by keys and in the palette. A screen has them once. */
export function UndoButtons(): ReactNode {
  return usePlan().canEdit && <Buttons />
}
