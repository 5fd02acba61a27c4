export const NAMES = ['text', 'person', 'kind', 'plan', 'from', 'to', 'before', 'after'] as const

/** The filters and the page, under the names that they have in the address. */
export type AuditQuery = Partial<Record<(typeof NAMES)[number], string>>

export function auditQueryOf(valueOf: (name: keyof AuditQuery) => string | null | undefined): AuditQuery {
  return Object.fromEntries(NAMES.map((name) => [name, valueOf(name)] as const).filter(([, value]) => value))
}

export function searchOf(query: AuditQuery): string {
  return new URLSearchParams(auditQueryOf((name) => query[name])).toString()
}

/** A day's first or last instant where the reader is. The offset makes a shared link show the same entries. */
export function dayBound(day: string, side: 'from' | 'to'): string {
  const local = `${day}T${side === 'from' ? '00:00:00' : '23:59:59.999'}`
  const ahead = -Math.round(new Date(local).getTimezoneOffset())
  if (Number.isNaN(ahead)) return ''
  const pad = (part: number): string => String(Math.trunc(Math.abs(part))).padStart(2, '0')
  return `${local}${ahead < 0 ? '-' : '+'}${pad(ahead / 60)}:${pad(ahead % 60)}`
}
