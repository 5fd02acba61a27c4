import { refuse } from '@/lib/engine/refusal'
import { environment } from '@/lib/server/core/environment'
import { threads } from './pool'
import type { CallName, Calls, SnapshotPlace } from './protocol'

/** Far more than any such call takes. It keeps one that never ends from holding a thread for good. */
const LIMIT_MS = 120_000

/** Makes a call that writes from the repository. The clock starts once that is indexed; `tooSlow` is the refusal. */
export function draftInThread<Name extends CallName>(
  name: Name,
  input: Calls[Name]['input'] & { place: SnapshotPlace },
  signal: AbortSignal,
  tooSlow: string,
): Promise<Calls[Name]['output']> {
  const { place } = input
  return threads.use(place.indexDir, signal, async (thread) => {
    await thread.call('open', { place }, { signal })
    const limit = AbortSignal.timeout(Math.ceil(LIMIT_MS * Math.max(1, environment().timeLimitFactor)))
    try {
      return await thread.call(name, input, { signal: AbortSignal.any([signal, limit]) })
    } catch (error) {
      if (limit.aborted) refuse('unavailable', tooSlow)
      throw error
    }
  })
}
