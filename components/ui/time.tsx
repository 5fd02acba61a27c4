'use client'

import { useSyncExternalStore, type ReactNode } from 'react'

const MINUTE = 60_000
const relative = new Intl.RelativeTimeFormat('en', { style: 'narrow' })

function everyMinute(onChange: () => void): () => void {
  const timer = setInterval(onChange, MINUTE)
  return () => clearInterval(timer)
}

function ago(at: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(at)) / MINUTE)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return relative.format(-minutes, 'minute')
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), 'hour')
  if (minutes < 14 * 24 * 60) return relative.format(-Math.floor(minutes / 60 / 24), 'day')
  return new Date(at).toLocaleDateString(undefined, { dateStyle: 'medium' })
}

function inFull(at: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}

/** The server knows neither the reader's clock nor their time zone, so it renders the date alone. */
export function Time({ at, exact = false, className }: { at: string; exact?: boolean; className?: string }): ReactNode {
  const date = (): string => at.slice(0, 10)
  const full = useSyncExternalStore(everyMinute, () => inFull(at), date)
  const short = useSyncExternalStore(everyMinute, () => ago(at), date)
  return (
    <time dateTime={at} title={full} className={className}>
      {exact ? full : short}
    </time>
  )
}

function lengthSince(since: string, unitDisplay: 'long' | 'narrow'): string {
  const minutes = Math.max(1, Math.floor((Date.now() - Date.parse(since)) / MINUTE))
  const [unit, size] = minutes < 60 ? ['minute', 1] : minutes < 24 * 60 ? ['hour', 60] : ['day', 24 * 60]
  return Math.floor(minutes / size).toLocaleString('en', { style: 'unit', unit, unitDisplay })
}

/** How long something has lasted: "3 days", or "3d". */
export function Elapsed({ since, isShort = false }: { since: string; isShort?: boolean }): ReactNode {
  const length = useSyncExternalStore(
    everyMinute,
    () => lengthSince(since, isShort ? 'narrow' : 'long'),
    () => '…',
  )
  return (
    <time dateTime={since} className="whitespace-nowrap">
      {length}
    </time>
  )
}
