import { makePlan } from '@/lib/engine/testing/make-plan'
import { inWorkspace, onPlan, type OperationCases } from '@/lib/server/core/testing/case'
import type { Scene } from '@/lib/server/core/testing/scene'

// No job runs here, so nothing connects to it.
const recipient = { kind: 'openai-compatible', address: 'http://127.0.0.1/v1', model: 'test-model' }

async function withProvider({ db, team, workspace }: Scene) {
  await db.modelProvider.create({ data: { workspaceId: team.workspace.id, version: 'v1', ...recipient } })
  return { workspace }
}

async function withRequest(scene: Scene, status: string) {
  await withProvider(scene)
  const planId = await scene.addPlan()
  const prompt = { instructions: '', material: '', commit: scene.origin.commit, files: [], leftOut: [] }
  const suggestions = [{ id: 'p1', change: { kind: 'text', field: 'approach', text: 'Use a table.' }, outcome: null }]
  const { id } = await scene.db.modelRequest.create({
    data: { planId, purpose: 'design', status, providerVersion: 'v1', recipient, prompt, suggestions, basis: {} },
  })
  return { planId, requestId: id }
}

export const operationCases: OperationCases = {
  readProviders: ['viewer', inWorkspace()],
  setModelProvider: ['admin', inWorkspace({ ...recipient, key: '' })],
  testModelProvider: ['admin', withProvider],
  removeModelProvider: ['admin', withProvider],
  readModelRequest: ['viewer', onPlan({ purpose: 'design' })],
  prepareModelRequest: ['member', async (scene) => ({ ...(await withRequest(scene, 'ready')), purpose: 'design' })],
  sendModelRequest: ['member', (scene) => withRequest(scene, 'ready')],
  cancelModelRequest: ['member', (scene) => withRequest(scene, 'sending')],
  settleSuggestion: [
    'member',
    async (scene) => ({
      ...(await withRequest(scene, 'answered')),
      suggestionId: 'p1',
      accept: { seen: makePlan().design!.approach },
    }),
  ],
}
