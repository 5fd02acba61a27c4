import { createHash } from 'node:crypto'
import { z } from 'zod'
import { finding, type AuditFinding } from '@/lib/engine/import/imported-plan'
import { publishedFileSchema, type PublishedFile } from '@/lib/engine/import/published-file'
import { refuse } from '@/lib/engine/refusal'
import { withLineFeeds } from '@/lib/formats/publishing/parts'

const TIMEOUT_MS = 30_000
const errorSchema = z.object({ error: z.object({ message: z.string() }) })

const COMPLAINTS: Record<Exclude<PublishedFile['status'], 'approved'>, string> = {
  unknown:
    'The board never published this content. Make the change on the board, pass the last gate and publish again.',
  'not-passed': 'This was published before it had passed the gate Deliver → Complete. Pass it and publish again.',
  edited:
    'This holds edits that the board has not taken in. Accept them on the board, pass the last gate and publish again.',
}

/** An error unless the board has passed or approved exactly this text. Only its hash is sent. */
export async function askBoard(text: string, server: string, token: string | undefined): Promise<AuditFinding[]> {
  if (!/^https?:\/\//i.test(server) || !URL.canParse(server)) {
    refuse('invalid', '--server needs the address of your Groundplan, such as https://plans.example.com.')
  }
  if (!token?.trim()) refuse('unauthenticated', '--server needs an API token. Set GROUNDPLAN_TOKEN, or pass --token.')
  const { origin } = new URL(server)
  const hash = createHash('sha256').update(withLineFeeds(text)).digest('hex')
  const response = await fetch(`${origin}/api/v1/published-files/${hash}`, {
    headers: { authorization: `Bearer ${token.trim()}` },
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => refuse('unavailable', `${origin} did not answer. Check the address and the token, and try again.`))

  const body: unknown = await response.json().catch(() => null)
  const answer = response.ok ? publishedFileSchema.safeParse(body).data : undefined
  if (!answer) {
    const said = errorSchema.safeParse(body).data?.error.message ?? 'Check that this is the address of your Groundplan.'
    refuse('unavailable', `${origin} answered ${response.status}. ${said}`)
  }
  return answer.status === 'approved' ? [] : [finding('error', 'not-approved', 1, COMPLAINTS[answer.status])]
}
