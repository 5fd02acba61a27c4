import { randomBytes } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/person'
import { recordChange } from '@/lib/server/accounts/record-change'
import type { Transaction } from '@/lib/server/core/database/client'

const SLUG_CHARACTERS = 40

/** A workspace's part of its addresses. ASCII only, so that it reads the same before and after URL encoding. */
export function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/[a-z0-9]+/g)
  return words?.join('-').slice(0, SLUG_CHARACTERS).replace(/-$/, '') ?? 'workspace'
}

export async function addWorkspace(tx: Transaction, owner: Person, name: string): Promise<{ slug: string }> {
  for (let slug = slugOf(name); ; slug = `${slugOf(name)}-${randomBytes(2).toString('hex')}`) {
    const [workspace] = await tx.workspace.createManyAndReturn({ data: { slug, name }, skipDuplicates: true })
    if (!workspace) continue
    await tx.membership.create({ data: { workspaceId: workspace.id, userId: owner.id, role: 'owner' } })
    await recordChange(tx, {
      workspaceId: workspace.id,
      actor: owner,
      type: 'workspace.created',
      summary: `created the workspace “${name}”`,
    })
    return { slug }
  }
}
