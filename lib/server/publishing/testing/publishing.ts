import { readFile } from 'node:fs/promises'
import path from 'node:path'
import type { CommandInput } from '@/lib/engine/plan/decide'
import { versionOf } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import type { Files } from '@/lib/repo/testing/make-repository'
import type { Database } from '@/lib/server/core/database/client'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
import { readPublishing } from '@/lib/server/publishing/read-publishing'
import { settleEdit } from '@/lib/server/publishing/settle-edit'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { makeTeam } from '@/lib/server/testing/team'
import { publishPlan } from '@/lib/worker/jobs/publish-plan'
import { syncPlans } from '@/lib/worker/jobs/sync-plans'
import { NO_SHUTDOWN } from '@/lib/worker/jobs/testing/stored-plan'

export const KEY = '2027-01-04-001'
export const BRANCH = `groundplan/${KEY}`
export const PLAN_FILE = `docs/plans/${KEY}-keep-queued-exports-across-a-restart.md`
export const CHECKLIST = `docs/tasks/${KEY}/index.md`
export const taskFile = (step: number) => `docs/tasks/${KEY}/T0${step}-export-step-${step}.md`

export const slicedPlan = () => after(makePlan(), { type: 'createTasks' })

/** A plan whose repository is a real folder, with what a member and the worker can do to both. */
export async function makePublishing(db: Database, files: Files = {}, plan: Plan = slicedPlan()) {
  const origin = await makeOrigin({ 'src/queue.ts': 'one\ntwo\nthree\nfour\nfive\n', ...files })
  const team = await makeTeam(db)
  const place = { kind: 'local', location: origin.dir, branch: 'main', headCommit: await origin.head() } as const
  const { id: repositoryId } = await db.repository.create({
    data: { workspaceId: team.workspace.id, name: 'shop', status: 'ready', ...place },
  })
  await storePlan(db, repositoryId, plan)
  const [planId, asMember] = [plan.id, { db, caller: team.member }]
  const current = async () => (await loadPlan(db, planId))!.plan
  const command = (input: CommandInput) =>
    planAfterCommand(asMember, { planId, idempotencyKey: crypto.randomUUID(), command: input })
  const view = () => readPublishing.perform(asMember, { planId })
  const work = (jobId: string, signal = NO_SHUTDOWN) => publishPlan(db, { name: 'publish-plan', planId, jobId }, signal)

  return {
    origin,
    asMember,
    planId,
    repositoryId,
    current,
    command,
    view,
    work,
    edit: async (field: string, value: unknown) =>
      command({ type: 'edit', field, value, version: versionOf(await current(), field) }),
    async publish() {
      await work((await command({ type: 'publish' })).publishing.job!.id)
      return (await current()).publishing
    },
    async fetch() {
      await syncPlans(db, { name: 'read-back', repositoryId }, NO_SHUTDOWN)
      return current()
    },
    settle: async (accept: boolean) =>
      settleEdit.perform(asMember, { planId, editId: (await view()).edits[0]!.id, accept }),
    show: (file: string) => origin.git('show', `${BRANCH}:${file}`),
    /** Commits a rewrite of each file on a branch, and leaves main checked out. */
    async rewrite(branch: string, rewrites: Record<string, (text: string) => string>) {
      await origin.switchTo(branch)
      const changes: Files = {}
      for (const [file, rewrite] of Object.entries(rewrites)) {
        changes[file] = rewrite(await readFile(path.join(origin.dir, file), 'utf8').catch(() => ''))
      }
      await origin.commit(changes)
      await origin.switchTo('main')
    },
    async squash() {
      await origin.git('merge', '--squash', BRANCH)
      await origin.commit({}, 'Add the plan')
    },
    faults: async () =>
      (
        await db.auditEvent.findMany({
          where: { type: { in: ['plan.error', 'plan.warning'] } },
          orderBy: { id: 'asc' },
        })
      ).map(({ details }) => details),
  }
}
