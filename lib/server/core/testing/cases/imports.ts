import { randomUUID } from 'node:crypto'
import { readAnyPlan } from '@/lib/formats/import/read-any-plan'
import { storable } from '@/lib/server/core/database/storable'
import { inWorkspace, onRepository, type OperationCases } from '@/lib/server/core/testing/case'
import type { Scene } from '@/lib/server/core/testing/scene'

const TEXT = '- [ ] Retry a failed export'

async function onImport({ db, team, workspace, repositoryId }: Scene) {
  const result = storable({ ok: true, value: { ...readAnyPlan(TEXT), commit: '' } })
  const { id } = await db.planImport.create({ data: { repositoryId, userId: team.owner.id, text: TEXT, result } })
  return { workspace, importId: id }
}

export const operationCases: OperationCases = {
  startImport: ['viewer', onRepository({ text: TEXT })],
  chooseImportTag: ['viewer', async (scene) => ({ ...(await onImport(scene)), tag: 'master' })],
  readImport: ['viewer', onImport],
  importPlan: ['member', onImport],
  submitPlan: ['member', async (scene) => ({ ...(await onImport(scene)), idempotencyKey: randomUUID() })],
  findPlans: ['viewer', onRepository()],
  readPublishedFile: ['viewer', inWorkspace({ hash: '0'.repeat(64) })],
}
