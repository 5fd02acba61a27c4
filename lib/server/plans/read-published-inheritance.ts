import { randomUUID } from 'node:crypto'
import type { RelatedPlan } from '@/lib/engine/discover/related-plan'
import type { Inheritance } from '@/lib/engine/discover/related-reports'
import { refuse, Refused } from '@/lib/engine/refusal'
import { artifactPath } from '@/lib/formats/plan-paths'
import { readInheritance } from '@/lib/formats/read-inheritance'
import type { Database } from '@/lib/server/database/client'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { fileContent } from '@/lib/server/repositories/file-content'

/** What a plan can take over from one that is only in the repository, as its files are at the head. */
export async function readPublishedInheritance(
  db: Database,
  repositoryId: string,
  { key, file }: RelatedPlan,
): Promise<Inheritance> {
  const { gitDir, commit } = await ensureClone(db, repositoryId)
  const read = async (path: string): Promise<string | undefined> => {
    const content = await fileContent(gitDir, commit, path)
    return content.kind === 'text' ? content.lines.join('\n') : undefined
  }
  const [scope, research, design] = await Promise.all(
    (['scope', 'research', 'design'] as const).map(async (kind) => (key ? read(artifactPath(key, kind)) : undefined)),
  )
  const delivery =
    (await read(file)) ??
    refuse(
      'not_found',
      `${file} is no longer in the repository. Draft the Scope again to look for it, or go on without it.`,
    )
  try {
    return readInheritance({ delivery, scope, research, design }, randomUUID)
  } catch (error) {
    if (error instanceof Refused) refuse('invalid', `${file} cannot be resumed. ${error.message}`)
    throw error
  }
}
