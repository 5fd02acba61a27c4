import { createHash } from 'node:crypto'
import { originOf } from '@/lib/cli/board-address'
import { boardClient } from '@/lib/cli/board-client'
import { finding, type AuditFinding } from '@/lib/engine/import/imported-plan'
import { publishedFileSchema, type PublishedFile } from '@/lib/engine/import/published-file'
import { refuse } from '@/lib/engine/refusal'
import { withLineFeeds } from '@/lib/formats/publishing/parts'

const COMPLAINTS: Record<Exclude<PublishedFile['status'], 'approved'>, string> = {
  unknown:
    'The board never published this content. Make the change on the board, pass the Final check and publish again.',
  'not-passed': 'This was published before it had passed the Final check. Pass it and publish again.',
  edited:
    'This holds edits that the board has not taken in. Accept them on the board, pass the Final check and publish again.',
}

/** An error unless the board has passed or approved exactly this text. Only its hash is sent. */
export async function askBoard(text: string, server: string, token: string | undefined): Promise<AuditFinding[]> {
  const origin = originOf(server)
  if (!token?.trim()) refuse('unauthenticated', '--server needs an API token. Set GROUNDPLAN_TOKEN, or pass --token.')
  const hash = createHash('sha256').update(withLineFeeds(text)).digest('hex')
  const { status } = await boardClient({ origin, token: token.trim() })(`/published-files/${hash}`, publishedFileSchema)
  return status === 'approved' ? [] : [finding('error', 'not-approved', 1, COMPLAINTS[status])]
}
