import { Refused } from '@/lib/engine/refusal'
import { SENT_TOO_MUCH } from '@/lib/engine/sent-too-much'

/** Turns a request that never got its answer into a refusal that a person can act on. */
export async function reachServer<Value>(request: () => Promise<Value>): Promise<Value> {
  try {
    return await request()
  } catch (error) {
    if (error instanceof Refused) throw error
    if (error instanceof Error && error.message === SENT_TOO_MUCH)
      throw new Refused({ code: 'too_large', message: SENT_TOO_MUCH })
    throw new Refused({
      code: 'unavailable',
      message:
        'Groundplan did not answer. Check your connection and try again; if it was just updated, reload the page.',
    })
  }
}

/** Only a failure that may pass by itself is worth another try. */
export function mayPass(error: unknown): boolean {
  return error instanceof Refused && error.refusal.code === 'unavailable'
}
