import { reachServer } from '@/lib/client/reach-server'
import { Refused, type Refusal } from '@/lib/engine/refusal'

function send(method: string, route: 'session' | 'password', body?: object): Promise<void> {
  return reachServer(async () => {
    const headers = { 'Content-Type': 'application/json' }
    const response = await fetch(`/api/auth/${route}`, { method, headers, body: JSON.stringify(body) })
    if (!response.ok) throw new Refused(((await response.json()) as { refusal: Refusal }).refusal)
  })
}

export function signIn({ email, password }: { email: string; password: string }): Promise<void> {
  return send('POST', 'session', { email, password })
}

export function resetPassword(input: { token: string; password: string }): Promise<void> {
  return send('POST', 'password', input)
}

export function changePassword(input: { currentPassword: string; password: string }): Promise<void> {
  return send('PUT', 'password', input)
}

/** Loads the next page afresh, so that nothing that this person could read stays in memory. */
export async function signOut(then: string, forget: () => void): Promise<void> {
  await send('DELETE', 'session')
  forget()
  leaveFor(then)
}

/** The address changes first: the live connection reloads a page that loses its access, and must not win the race. */
export function leaveFor(path: string): void {
  history.replaceState(null, '', path)
  location.replace(path)
}
