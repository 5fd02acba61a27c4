import { formatCount } from '@/lib/text/wording'
import { LIMITS } from './limits'

/** Room past the 2 MB limit on an imported file, so that the operation itself refuses a somewhat larger one. */
export const ACTION_BYTES = 8 * 1024 * 1024

/** For an action that is refused unread, when nobody knows which of the limits it is past. */
export const SENT_TOO_MUCH = `That is far too long. A text can be at most ${formatCount(LIMITS.textCharacters)} characters, one step of a plan ${LIMITS.artifactBytes / 1000} kB and an imported file 2 MB. Shorten it and try again.`
