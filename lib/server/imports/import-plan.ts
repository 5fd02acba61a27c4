import { z } from 'zod'
import { checkFileSize, type AuditedImport } from '@/lib/engine/import/imported-plan'
import { startImportedPlan } from '@/lib/engine/import/start-imported-plan'
import { idSchema, isBlank, LIMITS, requiredText } from '@/lib/engine/limits'
import type { Person } from '@/lib/engine/plan/person'
import type { InteractionMode, Plan } from '@/lib/engine/plan/plan'
import { refuse, type Result } from '@/lib/engine/refusal'
import { askingAgain } from '@/lib/engine/reviews/review-items'
import { targetFields, targetOf, type Target } from '@/lib/engine/target/target'
import { asDesign } from '@/lib/formats/import/as-design'
import { formatName, likelyPlans } from '@/lib/formats/import/formats'
import { notFound } from '@/lib/server/core/authorize'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import { enqueue } from '@/lib/server/core/jobs'
import { byRepository, bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { changePlan, lockPlan } from '@/lib/server/plans/change-plan'
import { highestPublishedNumber, nextPlanKey } from '@/lib/server/plans/create-plan'
import { findTarget } from '@/lib/server/plans/plan-target'
import { commandContextOf, rulesOf } from '@/lib/server/plans/rules-of'
import { storeDecision } from '@/lib/server/plans/store-decision'
import { headOf } from '@/lib/server/repositories/branches'
import { pathsAt } from '@/lib/server/repositories/paths-at'
import { loadRepository } from '@/lib/server/repositories/stored-remote'
import { earlierPlans } from './earlier-plans'

/** The files of a repository that lie where a tool keeps its plans, without those that the board published. */
export const findPlans = workspaceOperation({
  name: 'findPlans',
  role: 'viewer',
  input: z.object({ repositoryId: idSchema, targetBranch: targetFields.targetBranch }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, targetBranch }) {
    const { commit } = await headOf(db, await loadRepository(db, repositoryId), targetBranch)
    const found = commit === null ? [] : likelyPlans(await pathsAt(db, repositoryId, commit))
    if (found.length === 0) return []
    const [published, imports, plans] = await Promise.all([
      db.publishedFile.groupBy({
        by: ['path'],
        where: { plan: { repositoryId }, path: { startsWith: 'docs/plans/' } },
      }),
      db.planImport.findMany({
        where: { repositoryId, text: null, planId: { not: null } },
        select: { name: true, planId: true },
      }),
      db.plan.findMany({ where: { repositoryId }, select: { id: true, key: true } }),
    ])
    const own = new Set(published.map(({ path }) => path))
    const keys = new Map<string | null, string>(plans.map(({ id, key }) => [id, key]))
    const imported = new Map(
      imports.filter(({ planId }) => keys.has(planId)).map(({ name, planId }) => [name, keys.get(planId)]),
    )
    return found
      .filter(({ path }) => !own.has(path))
      .map((file) => ({ ...file, planKey: imported.get(file.path) ?? null }))
  },
})

const KEPT_A_PERSON = 10

async function queueAudit(
  tx: Transaction,
  data: { repositoryId: string; userId: string; name: string | null; text: string | null } & Target,
  tag?: string,
): Promise<{ id: string }> {
  const { id } = await tx.planImport.create({ data, select: { id: true } })
  const old = await tx.planImport.findMany({
    where: { repositoryId: data.repositoryId, userId: data.userId, planId: null },
    orderBy: { createdAt: 'desc' },
    skip: KEPT_A_PERSON,
    select: { id: true },
  })
  await tx.planImport.deleteMany({ where: { id: { in: old.map((each) => each.id) } } })
  await enqueue(tx, { name: 'audit-import', importId: id, tag })
  return { id }
}

/** Has the worker audit a text, or with no text the repository's file of this name. It changes no plan. */
export const startImport = workspaceOperation({
  name: 'startImport',
  role: 'viewer',
  input: z.object({
    repositoryId: idSchema,
    name: requiredText('A file’s name', LIMITS.lineCharacters).nullable().default(null),
    text: z.string().nullable().default(null),
    ...targetFields,
  }),
  workspaceOf: byRepository,
  async run({ db, caller, transaction }, { repositoryId, name, text, ...wanted }) {
    checkFileSize(Buffer.byteLength(text ?? ''))
    if (isBlank(text ?? name ?? '')) refuse('invalid', 'The plan is empty. Paste one, or choose a file.')
    const { target } = await findTarget(db, repositoryId, wanted)
    return transaction((tx) => queueAudit(tx, { repositoryId, userId: caller.id, name, text, ...target }))
  },
})

/** Has the worker audit another of a file's plans. */
export const chooseImportTag = workspaceOperation({
  name: 'chooseImportTag',
  role: 'viewer',
  input: z.object({ workspace: z.string(), importId: idSchema, tag: requiredText('A tag', LIMITS.lineCharacters) }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId, transaction }, { importId, tag }) {
    const { targetBranch, folders, ...file } =
      (await db.planImport.findFirst({
        where: { id: importId, repository: { workspaceId } },
        select: { repositoryId: true, name: true, text: true, targetBranch: true, folders: true },
      })) ?? notFound()
    return transaction((tx) =>
      queueAudit(tx, { ...file, userId: caller.id, ...targetOf({ targetBranch, folders }) }, tag),
    )
  },
})

export const readImport = workspaceOperation({
  name: 'readImport',
  role: 'viewer',
  input: z.object({ workspace: z.string(), importId: idSchema }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { importId }) {
    const { name, result, planId, repositoryId, repository, targetBranch } =
      (await db.planImport.findFirst({
        where: { id: importId, repository: { workspaceId } },
        select: {
          name: true,
          result: true,
          planId: true,
          repositoryId: true,
          targetBranch: true,
          repository: { select: { name: true } },
        },
      })) ?? notFound()
    const plan = planId === null ? null : await db.plan.findUnique({ where: { id: planId }, select: { key: true } })
    const audited = result as unknown as Result<AuditedImport> | null
    const isInRepository = (await db.planImport.count({ where: { id: importId, text: null } })) > 0
    return {
      name,
      repositoryName: repository.name,
      targetBranch,
      result: audited,
      planKey: plan?.key ?? null,
      earlier:
        audited?.ok && !plan ? await earlierPlans(db, { repositoryId, name, isInRepository }, audited.value) : [],
    }
  },
})

interface Audited {
  importId: string
  workspaceId: string
  repositoryId: string
  name: string | null
  imported: AuditedImport
  target: Target
  day: string
  /** The highest plan number of that day in the repository. */
  published: number
}

export async function auditedImport(db: Database, workspaceId: string, importId: string): Promise<Audited> {
  const { repositoryId, name, result, targetBranch, folders } =
    (await db.planImport.findFirst({ where: { id: importId, repository: { workspaceId } }, omit: { text: true } })) ??
    notFound()
  const audited =
    (result as unknown as Result<AuditedImport> | null) ??
    refuse('conflict', 'The plan is still being read. Try again in a moment.')
  if (!audited.ok) refuse('invalid', audited.refusal.message)
  const day = new Date().toISOString().slice(0, 10)
  const target = targetOf({ targetBranch, folders })
  const published = await highestPublishedNumber(db, repositoryId, day, target)
  return { importId, workspaceId, repositoryId, name, imported: audited.value, target, day, published }
}

export async function addImportedPlan(
  tx: Transaction,
  { workspaceId, repositoryId, name, imported, target, day, published }: Audited,
  caller: Person,
  mode?: InteractionMode,
): Promise<{ id: string; key: string }> {
  const key = await nextPlanKey(tx, workspaceId, day, published)
  const commandContext = commandContextOf(await rulesOf(tx, repositoryId), caller)
  const file = { key, name, formatName: formatName(imported.format), imported, target }
  const decision = startImportedPlan(file, commandContext, mode)
  await storeDecision(tx, { workspaceId, repositoryId }, decision, commandContext)
  return { id: decision.plan.id, key }
}

/** A submitted plan's design is its whole text, and must not outlive that text. One that people wrote stays. */
async function nextDesign(tx: Transaction, { id, design }: Plan, importId: string): Promise<string | undefined> {
  const imports = await tx.planImport.findMany({
    where: { OR: [{ planId: id }, { id: importId }] },
    select: { planId: true, text: true },
  })
  const isText = imports.some(({ planId, text }) => planId && text && asDesign(text) === design?.technicalDesign)
  return isText ? asDesign(imports.find(({ planId }) => planId === null)?.text ?? '') : undefined
}

/** Makes the audited file a plan's next revision, which asks its reviewers again. */
export async function reviseImportedPlan(
  tx: Transaction,
  { importId, repositoryId, imported, target }: Audited,
  planId: string,
  caller: Person,
): Promise<{ id: string; key: string }> {
  const locked = await lockPlan(tx, planId)
  if (locked?.repositoryId !== repositoryId) notFound()
  const { approvers } = await rulesOf(tx, repositoryId)
  if (locked.plan.status !== 'open')
    refuse('conflict', `This plan is ${locked.plan.status}. Submit the text as a new plan.`)
  if (locked.plan.targetBranch !== target.targetBranch) {
    const branch = locked.plan.targetBranch ?? 'the repository’s own branch'
    refuse('conflict', `This plan targets ${branch}. Audit the text against that branch, or add it as a new plan.`)
  }
  const asking = askingAgain(locked.plan, approvers, caller)
  const design = imported.design ?? (await nextDesign(tx, locked.plan, importId))
  const { id, key } = await changePlan(
    tx,
    locked,
    [...asking, { type: 'importedAgain', imported: { ...imported, design } }],
    caller,
  )
  await tx.planImport.deleteMany({ where: { planId, userId: caller.id, name: null, id: { not: importId } } })
  return { id, key }
}

/** Puts an audited plan on the board, as a new plan or over the one that it `updates`. Asking again gives the same plan. */
export const importPlan = workspaceOperation({
  name: 'importPlan',
  role: 'member',
  input: z.object({ workspace: z.string(), importId: idSchema, updates: idSchema.optional() }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId, transaction }, { importId, updates }) {
    const audited = await auditedImport(db, workspaceId, importId)
    return transaction(async (tx) => {
      const [row] = await tx.$queryRaw<
        { planId: string | null }[]
      >`SELECT "planId" FROM "PlanImport" WHERE id = ${importId} FOR UPDATE`
      const { planId } = row ?? notFound()
      const earlier = planId && (await tx.plan.findUnique({ where: { id: planId }, select: { id: true, key: true } }))
      if (earlier) return earlier
      const plan = updates
        ? await reviseImportedPlan(tx, audited, updates, caller)
        : await addImportedPlan(tx, audited, caller)
      await tx.planImport.updateMany({ where: { id: importId }, data: { planId: plan.id } })
      return plan
    })
  },
})
