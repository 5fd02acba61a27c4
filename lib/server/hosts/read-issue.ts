import { z } from 'zod'
import { HOST_NAMES } from '@/lib/engine/hosts/code-host'
import { isWebAddress } from '@/lib/engine/hosts/ticket'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'
import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { formatCount } from '@/lib/text/wording'
import { issueNumberIn } from './address'
import { HostError } from './clients/host-error'
import { openClient } from './clients/open-client'
import { loadHost, tokenOf } from './stored-host'

export interface Issue {
  url: string
  /** Its title and its text, as a plan's request. */
  request: string
}

/** Null for an address that is no issue of this repository's code host. */
export async function findIssue(db: Database, repositoryId: string, reference: string): Promise<Issue | null> {
  const host = await loadHost(db, repositoryId)
  const number = host && issueNumberIn(host, reference)
  if (!host || number === null) {
    if (isWebAddress(reference.trim())) return null
    refuse(
      'invalid',
      'Say in words what should change. To start from an issue’s number, an admin must first connect the repository’s code host.',
    )
  }
  const name = `#${number} on ${HOST_NAMES[host.kind]}`
  try {
    const { title, body, url, isPullRequest } = await openClient(host, tokenOf(host)).issue(number)
    if (isPullRequest) refuse('invalid', `${name} is a pull request, not an issue.`)
    // Issue templates leave their hints in comments, which no reader sees.
    const text = body.replaceAll('\r\n', '\n').replace(/^[ \t]*<!--[^]*?-->[ \t]*\n?/gm, '')
    const request = storable(`${title}\n\n${text.trim()}`.trim()) as string
    if (request.length > LIMITS.textCharacters)
      refuse(
        'too_large',
        `${name} has over ${formatCount(LIMITS.textCharacters)} characters. Paste the part that matters.`,
      )
    return { url, request }
  } catch (error) {
    if (!(error instanceof HostError)) throw error
    if (error.problem === 'missing') refuse('invalid', `There is no issue ${name}, or the token may not read it.`)
    refuse('unavailable', `${name} could not be read. ${error.message}`)
  }
}

export const readIssue = workspaceOperation({
  name: 'readIssue',
  role: 'member',
  input: z.object({ repositoryId: idSchema, reference: typedText('An address', 2 * LIMITS.lineCharacters) }),
  workspaceOf: byRepository,
  run: async ({ db }, { repositoryId, reference }) => ({ issue: await findIssue(db, repositoryId, reference) }),
})
