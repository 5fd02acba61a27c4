import { Refused } from '@/lib/engine/refusal'

export const FAILURE_TITLE = 'This page could not load'

/** A refusal has words fit to show. Next hides what any other error on the server said. */
export function explainFailure(error: unknown): string {
  if (error instanceof Refused) return error.message
  return 'Groundplan may have lost its database, or met a fault. Try again; if it keeps failing, its log has the details.'
}
