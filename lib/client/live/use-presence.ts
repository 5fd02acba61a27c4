import { useEffect, useSyncExternalStore } from 'react'
import type { Present } from '@/lib/engine/live/presence'
import { reportPresence, type PresenceReport } from './report-presence'
import type { StreamEvent } from './hold-stream'
import { whileVisible } from './while-visible'

/** Tabbing through fields is one move. */
const MOVE_MS = 150
const NOBODY: Present[] = []

const peopleOn = new Map<string, Present[]>()
const listeners = new Set<() => void>()
const reporting = new Set<PresenceReport>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

export function hearPresence(workspace: string, event: StreamEvent): void {
  // An instance that has just started, alone, knows of nobody.
  if (event.topic === 'workspace') for (const { renew } of reporting) renew()
  if (event.topic === 'presence') peopleOn.set(`${workspace} ${event.planKey}`, event.people)
  else if (event.topic === 'lost') peopleOn.clear()
  else return
  for (const listener of listeners) listener()
}

/** Everyone who has the plan on screen, this person included. */
export function usePresence(workspace: string, key: string): Present[] {
  return useSyncExternalStore(
    subscribe,
    () => peopleOn.get(`${workspace} ${key}`) ?? NOBODY,
    () => NOBODY,
  )
}

function focusedField(): string | null {
  return document.activeElement?.closest('[data-field]')?.getAttribute('data-field') ?? null
}

/** Shows this person to the others on a plan, in the element with a `data-field` that has the focus. */
export function useReportPresence(workspace: string, key: string): void {
  useEffect(
    () =>
      whileVisible((signal) => {
        const tab = reportPresence(fetch, { workspace, key }, focusedField)
        let moving: ReturnType<typeof setTimeout> | undefined
        function onFocus(): void {
          clearTimeout(moving)
          moving = setTimeout(tab.move, MOVE_MS)
        }
        reporting.add(tab)
        document.addEventListener('focusin', onFocus, { signal })
        document.addEventListener('focusout', onFocus, { signal })
        return () => {
          clearTimeout(moving)
          reporting.delete(tab)
          tab.leave()
        }
      }),
    [workspace, key],
  )
}
