import type { z } from 'zod'
import { parseInput } from '@/lib/engine/parse-input'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import type { Role } from '@/lib/engine/roles'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'
import { authorizeToken, closedToTokens } from '@/lib/server/tokens/token-rights'
import { authorize } from './authorize'

export interface Call {
  db: Database
  /** Null when nobody is signed in. */
  caller: Person | null
}

/** The one way in. It validates and authorises, whoever calls it, and throws `Refused`. Its output is plain JSON. */
export interface Operation<Input, Output> {
  name: string
  perform: (call: Call, input: Input) => Promise<Output>
}

export interface WorkspaceCall {
  db: Database
  caller: Person
  workspaceId: string
  role: Role
  /** Authorises again inside the transaction, so that a write cannot follow the loss of its right. */
  transaction: <Value>(work: (tx: Transaction) => Promise<Value>) => Promise<Value>
}

export function signedIn(caller: Person | null): Person {
  return caller ?? refuse('unauthenticated', 'You are signed out. Sign in and try again.')
}

/** An operation on something that belongs to a workspace. Outsiders are told "not found". */
export function workspaceOperation<Schema extends z.ZodType, Output>(definition: {
  name: string
  role: Role
  input: Schema
  /** The workspace of the object in hand, or null if there is no such object. */
  workspaceOf: (db: Database, input: z.output<Schema>) => Promise<string | null>
  run: (call: WorkspaceCall, input: z.output<Schema>) => Promise<Output>
}): Operation<z.input<Schema>, Output> {
  return {
    name: definition.name,
    async perform({ db, caller: given }, raw) {
      const caller = signedIn(given)
      const input = parseInput(definition.input, storable(raw ?? {}))
      const { workspaceId, role } = await authorize(
        db,
        caller,
        await definition.workspaceOf(db, input),
        definition.role,
      )
      await authorizeToken(db, caller, workspaceId, definition.name)
      const transaction: WorkspaceCall['transaction'] = (work) =>
        db.$transaction(async (tx) => {
          await authorize(tx, caller, workspaceId, definition.role)
          await authorizeToken(tx, caller, workspaceId, definition.name)
          return work(tx)
        })
      return definition.run({ db, caller, workspaceId, role, transaction }, input)
    },
  }
}

/** An operation outside any workspace. It must check for itself who may call it. */
export function openOperation<Schema extends z.ZodType, Output>(definition: {
  name: string
  input: Schema
  run: (call: Call, input: z.output<Schema>) => Promise<Output>
}): Operation<z.input<Schema>, Output> {
  return {
    name: definition.name,
    async perform(call, raw) {
      if (call.caller?.tokenId !== undefined) closedToTokens()
      return definition.run(call, parseInput(definition.input, storable(raw ?? {})))
    },
  }
}

export async function bySlug(db: Database, input: { workspace: string }): Promise<string | null> {
  const [workspace] = await db.$queryRaw<{ id: string }[]>`SELECT id FROM "Workspace" WHERE slug = ${input.workspace}`
  return workspace?.id ?? null
}

export async function byPlan(db: Database, input: { planId: string }): Promise<string | null> {
  const [plan] = await db.$queryRaw<
    { workspaceId: string }[]
  >`SELECT "workspaceId" FROM "Plan" WHERE id = ${input.planId}`
  return plan?.workspaceId ?? null
}

export async function byRepository(db: Database, input: { repositoryId: string }): Promise<string | null> {
  const repository = await db.repository.findUnique({
    where: { id: input.repositoryId },
    select: { workspaceId: true },
  })
  return repository?.workspaceId ?? null
}
