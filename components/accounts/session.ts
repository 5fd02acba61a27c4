import { reachServer } from '@/lib/client/reach-server'
import { Refused, type Refusal } from '@/lib/engine/refusal'

function send(request: RequestInit): Promise<void> {
  return reachServer(async () => {
    const response = await fetch('/api/auth/session', request)
    if (!response.ok) throw new Refused(((await response.json()) as { refusal: Refusal }).refusal)
  })
}

export function signIn({ email, password }: { email: string; password: string }): Promise<void> {
  const headers = { 'Content-Type': 'application/json' }
  return send({ method: 'POST', headers, body: JSON.stringify({ email, password }) })
}

/** Loads the next page afresh, so that nothing that this person could read stays in memory. */
export async function signOut(then: string): Promise<void> {
  await send({ method: 'DELETE' })
  leaveFor(then)
}

/** The address changes first: the live connection reloads a page that loses its access, and must not win the race. */
export function leaveFor(path: string): void {
  history.replaceState(null, '', path)
  location.replace(path)
}
