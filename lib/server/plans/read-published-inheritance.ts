import { randomUUID } from 'node:crypto'
import type { RelatedPlan } from '@/lib/engine/discover/related-plan'
import type { Inheritance } from '@/lib/engine/discover/related-reports'
import { refuse, Refused } from '@/lib/engine/refusal'
import { artifactPath } from '@/lib/formats/plan-paths'
import { checkForm } from '@/lib/formats/read-artifacts/check-artifacts'
import { readInheritance, type PublishedTexts } from '@/lib/formats/read-inheritance'
import type { Database } from '@/lib/server/core/database/client'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { fileContent } from '@/lib/server/repositories/browse'
import type { PlacedPlan } from './load-plan'

function inheritanceFrom(file: string, texts: PublishedTexts): Inheritance {
  try {
    return readInheritance(texts, randomUUID)
  } catch (error) {
    if (error instanceof Refused) refuse('invalid', `${file} cannot be resumed. ${error.message}`)
    throw error
  }
}

/**
 * What a plan can take over from one that is only in the repository, as its files are at the head.
 * `scopeFile` says where its Scope is, if not in its place; null goes on without it.
 */
export async function readPublishedInheritance(
  db: Database,
  { repositoryId, plan }: Pick<PlacedPlan, 'repositoryId' | 'plan'>,
  { key, file }: RelatedPlan,
  scopeFile?: string | null,
): Promise<Inheritance> {
  const { gitDir, commit } = await ensureClone(db, repositoryId, plan)
  const read = async (path: string): Promise<string | undefined> => {
    const content = await fileContent(gitDir, commit, path)
    return content.kind === 'text' ? content.lines.join('\n') : undefined
  }
  const [research, design] = await Promise.all(
    (['research', 'design'] as const).map(async (kind) => (key ? read(artifactPath(key, kind)) : undefined)),
  )
  const scopePath = scopeFile === undefined && key ? artifactPath(key, 'scope') : scopeFile
  const scope = scopePath ? await read(scopePath) : undefined
  const delivery =
    (await read(file)) ??
    refuse(
      'not_found',
      `${file} is no longer in the repository. Draft the Scope again to look for it, or go on without it.`,
    )
  const inheritance = inheritanceFrom(file, { delivery, scope, research, design })
  if (scope === undefined && scopeFile !== null) {
    const where = scopePath ? `at ${scopePath}` : 'in the repository'
    refuse('not_found', `Its Scope was not found ${where}. Say where it is, or write a new Scope here.`, {
      field: 'scopeFile',
    })
  }
  const [fault] = scopeFile && scope !== undefined ? checkForm('scope', scope) : []
  if (fault) refuse('invalid', `That file cannot be used as its Scope. ${fault.trigger}`, { field: 'scopeFile' })
  return inheritance
}
