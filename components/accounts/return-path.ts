export const REQUESTED_PATH_HEADER = 'x-groundplan-path'

const HERE = 'http://here.invalid'

/** The path if it stays on this site, or else the start page: a crafted link must not send someone elsewhere. */
export function localPath(path: unknown): string {
  if (typeof path !== 'string' || !path.startsWith('/') || !URL.canParse(path, HERE)) return '/'
  const { origin, pathname, search, hash } = new URL(path, HERE)
  return origin === HERE && !pathname.startsWith('//') ? pathname + search + hash : '/'
}

export function signInReturningTo(path: string): string {
  return path === '/' ? '/sign-in' : `/sign-in?next=${encodeURIComponent(path)}`
}

/** The way to the sign-on provider, from this page and back to it. */
export function signOnPath(next: string): string {
  return `/api/auth/sign-on?next=${encodeURIComponent(next)}`
}
