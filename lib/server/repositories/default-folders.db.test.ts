import { realpath } from 'node:fs/promises'
import { afterAll, expect, vi } from 'vitest'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { createResetLink } from '@/lib/server/accounts/password-reset'
import { outcomeOf } from '@/lib/server/accounts/testing/accounts'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { listBranches } from './browse'
import { connectRepository, probeRepository, suggestFolders } from './connect'
import { changeAccess } from './remote-settings'

const [shared, diary] = [await makeRepository(), await makeRepository()]
for (const repository of [shared, diary]) await repository.commit({ 'README.md': 'Hello' })
afterAll(() => Promise.all([shared.dispose(), diary.dispose()]))
vi.stubEnv('GROUNDPLAN_LOCAL_ROOTS', '')
vi.stubEnv('GROUNDPLAN_OPERATOR_ROOTS', `${shared.dir}:${diary.dir}`)
vi.stubEnv('GROUNDPLAN_OFFERED_REPOSITORY', shared.dir)

test('only the first account sees and connects folders, and what is connected works for the others', async ({ db }) => {
  const {
    owner,
    admin,
    workspace: { slug: workspace },
  } = await makeTeam(db)
  await db.membership.updateMany({ where: { userId: admin.id }, data: { role: 'owner' } })
  const [operator, invited] = [
    { db, caller: owner },
    { db, caller: admin },
  ]
  expect((await suggestFolders.perform(operator, { workspace })).folders).toContain(await realpath(diary.dir))
  expect(await suggestFolders.perform(invited, { workspace })).toEqual({ startedIn: null, folders: [] })

  const { id: repositoryId } = await connectRepository.perform(operator, { workspace, location: shared.dir })
  expect(await listBranches.perform(invited, { repositoryId })).toEqual(['main'])
  for (const operation of [probeRepository, connectRepository, changeAccess]) {
    const input = { workspace, repositoryId, location: diary.dir }
    await expect(operation.perform(invited, input)).rejects.toThrow('No folder')
  }
  // A reset link would make them the operator.
  expect(await outcomeOf(createResetLink.perform(invited, { workspace, userId: owner.id }))).toBe('forbidden')
})
