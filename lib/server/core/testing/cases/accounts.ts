import { expect } from 'vitest'
import { changeName, changePassword } from '@/lib/server/accounts/own-account'
import { createResetLink, previewReset, requestReset, resetPassword } from '@/lib/server/accounts/password-reset'
import { givePassword, outcomeOf, tokenIn } from '@/lib/server/accounts/testing/accounts'
import { finishSignOn, startSignOn } from '@/lib/server/auth/sign-on'
import type { Database } from '@/lib/server/core/database/client'
import type { Operation } from '@/lib/server/core/operation'
import type { OperationCases } from '@/lib/server/core/testing/case'
import { everyRow } from '@/lib/server/core/testing/scene'
import { makeTeam } from '@/lib/server/testing/team'

const password = 'a new password'

export const operationCases: OperationCases = {
  createResetLink: ['admin', ({ team, workspace }) => ({ workspace, userId: team.viewer.id })],
}

async function expectNoWayIn<Input>(db: Database, operation: Operation<Input, unknown>, input: Input, code: string) {
  const before = await everyRow(db)
  expect(await outcomeOf(operation.perform({ db, caller: null }, input))).toBe(code)
  expect(await everyRow(db)).toEqual(before)
}

async function expectNeedsLink(db: Database, operation: Operation<{ token: string; password: string }, unknown>) {
  const { owner, member, workspace } = await makeTeam(db)
  const { link } = await createResetLink.perform(
    { db, caller: owner },
    { workspace: workspace.slug, userId: member.id },
  )
  const { tokenHash } = await db.resetLink.findFirstOrThrow()
  await expectNoWayIn(db, operation, { token: tokenHash, password }, 'not_found')
  await operation.perform({ db, caller: null }, { token: tokenIn(link), password })
}

export const OPEN_ACCOUNT_CASES: Record<string, (db: Database) => Promise<void>> = {
  changeName: (db) => expectNoWayIn(db, changeName, { name: 'Teammate' }, 'unauthenticated'),
  async changePassword(db) {
    const { owner, member } = await makeTeam(db)
    const input = { currentPassword: (await givePassword(db, member)).password, password, cookieHeader: '' }
    await expectNoWayIn(db, changePassword, input, 'unauthenticated')
    expect(await outcomeOf(changePassword.perform({ db, caller: owner }, input))).toBe('invalid')
  },
  previewReset: (db) => expectNeedsLink(db, previewReset),
  resetPassword: (db) => expectNeedsLink(db, resetPassword),
  // These are closed until the operator sets them up.
  requestReset: (db) => expectNoWayIn(db, requestReset, { email: 'owner@example.test' }, 'not_found'),
  startSignOn: (db) => expectNoWayIn(db, startSignOn, { next: '/' }, 'not_found'),
  finishSignOn: (db) => expectNoWayIn(db, finishSignOn, { query: '?code=guess', cookieHeader: '' }, 'not_found'),
}
