/** Keeps typed text across a reload. Storage can be full or turned off; the text is then still on screen. */
export function keepInTab(key: string, value: unknown): void {
  try {
    if (value === null) sessionStorage.removeItem(`groundplan:${key}`)
    else sessionStorage.setItem(`groundplan:${key}`, JSON.stringify(value))
  } catch {
    // Nothing more can be done.
  }
}

export function keptInTab(key: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`groundplan:${key}`) ?? 'null')
  } catch {
    return null
  }
}
