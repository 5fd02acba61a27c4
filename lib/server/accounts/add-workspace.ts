import { randomBytes } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/plan'
import type { Transaction } from '@/lib/server/database/client'
import { recordChange } from './record-change'
import { slugOf } from './slug'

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
