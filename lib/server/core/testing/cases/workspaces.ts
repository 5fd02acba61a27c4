import { randomUUID } from 'node:crypto'
import { onTestFinished } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { generateKeyPair } from '@/lib/repo/remote/ssh-keys'
import { startSshHost } from '@/lib/repo/remote/testing/ssh-host'
import { invite } from '@/lib/server/accounts/testing/accounts'
import { connectRepository } from '@/lib/server/repositories/connect'
import { syncRepository } from '@/lib/worker/jobs/sync-repository'
import { inWorkspace, onPlan, onRepository, type OperationCases } from '@/lib/server/core/testing/case'
import type { Scene } from '@/lib/server/core/testing/scene'

export async function withEvidence({ db, addPlan }: Scene) {
  const [planId, runId] = [await addPlan(), randomUUID()]
  await db.groundingRun.create({ data: { id: runId, planId, evidence: {} } })
  return { planId, runId }
}

async function withChangedHostKey({ db, team, workspace, origin }: Scene) {
  const [ssh, { privateKey, publicKey }] = [await startSshHost(), await generateKeyPair()]
  onTestFinished(() => ssh.stop())
  ssh.authorize(publicKey)
  const { id: repositoryId } = await connectRepository.perform(
    { db, caller: team.admin },
    { workspace, location: ssh.urlOf(origin.dir), credential: { type: 'pasted-key', privateKey } },
  )
  ssh.replaceHostKey()
  await syncRepository(db, { name: 'sync-repository', repositoryId }, new AbortController().signal)
  return { repositoryId }
}

export const operationCases: OperationCases = {
  getWorkspace: ['viewer', inWorkspace()],
  renameWorkspace: ['admin', inWorkspace({ name: 'Platform' })],
  setSelfApproval: ['admin', inWorkspace({ allow: true })],

  listMembers: ['viewer', inWorkspace()],
  leaveWorkspace: [
    'viewer',
    async ({ db, team, workspace }) => {
      const { id: userId } = await db.user.create({ data: { id: randomUUID(), name: 'Heir', email: randomUUID() } })
      await db.membership.create({ data: { workspaceId: team.workspace.id, userId, role: 'owner' } })
      return { workspace }
    },
  ],
  changeRole: ['admin', ({ team, workspace }) => ({ workspace, userId: team.viewer.id, role: 'member' })],
  removeMember: ['admin', ({ team, workspace }) => ({ workspace, userId: team.viewer.id })],
  listInvitations: ['admin', inWorkspace()],
  createInvitation: ['admin', inWorkspace({ role: 'viewer', email: 'teammate@example.test' })],
  revokeInvitation: [
    'admin',
    async ({ db, team, workspace }) => ({ workspace, invitationId: (await invite(db, team.owner, workspace)).id }),
  ],

  listAuditLog: ['viewer', inWorkspace()],
  listAuditLogChoices: ['viewer', inWorkspace()],
  exportAuditLog: ['viewer', inWorkspace({ format: 'csv' })],

  listRepositories: ['viewer', inWorkspace()],
  completePath: ['viewer', onRepository({ typed: 'read' })],
  lookUpPaths: ['viewer', onRepository({ paths: ['readme.txt'] })],
  readFile: ['viewer', ({ repositoryId, origin }) => ({ repositoryId, commit: origin.commit, path: 'readme.txt' })],
  fetchRepository: ['member', onRepository()],
  cancelFetch: [
    'member',
    async ({ db, repositoryId }) => {
      await db.repository.update({ where: { id: repositoryId }, data: { status: 'queued' } })
      return { repositoryId }
    },
  ],
  suggestFolders: ['admin', inWorkspace()],
  generateDeployKey: ['admin', inWorkspace()],
  probeRepository: ['admin', ({ workspace, origin }) => ({ workspace, location: origin.dir })],
  connectRepository: ['admin', ({ workspace, origin }) => ({ workspace, location: origin.dir, branch: 'next' })],
  readRepositorySettings: ['admin', onRepository()],
  listBranches: ['admin', onRepository()],
  changeBranch: ['admin', onRepository({ branch: 'next' })],
  changeAccess: ['admin', ({ repositoryId, origin }) => ({ repositoryId, location: origin.dir })],
  setGateLevel: ['admin', onRepository({ gate: 'discover', level: 'mandatory' })],
  shareTestFiles: ['admin', onRepository({ share: true })],
  allowSpeed: ['admin', onRepository({ allow: false })],
  setCommitter: ['admin', onRepository({ name: '', email: 'plans@example.test' })],
  proveSigningKey: ['admin', onRepository({ token: 'a'.repeat(64) })],
  replaceWebhookSecret: ['admin', onRepository()],
  trustHostKey: ['admin', withChangedHostKey],
  removeRepository: ['admin', onRepository()],

  startDesignReview: ['viewer', onPlan()],
  readDesignReview: ['viewer', onPlan()],
  startTextCheck: ['viewer', onRepository({ text: 'Queued exports' })],
  readTextCheck: [
    'viewer',
    async ({ db, team, workspace, repositoryId }) => {
      const { id } = await db.textCheck.create({
        data: { repositoryId, userId: team.owner.id, text: 'Queued exports' },
      })
      return { workspace, checkId: id }
    },
  ],

  readBoard: ['viewer', inWorkspace()],
  readInbox: ['viewer', inWorkspace()],
  readPlan: [
    'viewer',
    async ({ workspace, addPlan }) => {
      const plan = makePlan()
      await addPlan(plan)
      return { workspace, key: plan.key }
    },
  ],
  readPlanHistory: ['viewer', onPlan()],
  readEvidence: ['viewer', withEvidence],
  getPlanFiles: ['viewer', onPlan()],
  createPlan: ['member', onRepository({ idempotencyKey: 'once', request: 'Keep queued exports across a restart' })],
  commandPlan: ['member', onPlan({ idempotencyKey: 'once', command: { type: 'createTasks' } })],
  deletePlan: ['admin', onPlan()],
}
