const LONGEST_PAUSE_MS = 24 * 60 * 60_000

/** The end of a pause that a server asks for, or null if that time is past or no time. */
export function pauseUntil(at: number): Date | null {
  const now = Date.now()
  return at > now ? new Date(Math.min(at, now + LONGEST_PAUSE_MS)) : null
}

/** `Retry-After` is a number of seconds, or a date. */
export function retryAfter(headers: Headers): Date | null {
  const header = headers.get('retry-after') ?? ''
  return pauseUntil(/^\d+(?:\.\d+)?$/.test(header) ? Date.now() + Number(header) * 1000 : Date.parse(header))
}
