import { parseLocation, type Location } from '@/lib/repo/remote/parse-location'
import type { Repository } from '@/lib/server/core/database/generated/client'
import type { Known } from './access'
import { asRefusal } from './as-refusal'
import type { AccessInput } from './inputs'
import { storedRemote } from './stored-remote'

function hostOf(location: Location): string {
  return location.kind === 'local' ? 'local' : `${location.kind} ${location.host} ${location.port}`
}

/** What still applies at a repository's new address. A saved credential is never sent to another host. */
export function carriedOver(repository: Repository, input: AccessInput): Known {
  try {
    const next = parseLocation(input.location)
    if (next.kind === 'local' || hostOf(next) !== hostOf(parseLocation(repository.location))) return {}
    const { hostKey, publicKey } = repository
    if (input.credential !== undefined || next.lifted?.token) return { hostKey }
    return { hostKey, secret: { credential: storedRemote(repository).credential, publicKey } }
  } catch (error) {
    asRefusal(error)
  }
}
