import { expect } from 'vitest'
import { LEARNING, relatedTo } from '@/lib/engine/discover/testing/scopes'
import { BRANCH, KEY, makePublishing, slicedPlan } from '@/lib/server/publishing/testing/publishing'
import { test } from '@/lib/server/testing/database'
import { chooseRelatedPlan } from './choose-related-plan'

test('the next publish archives and deletes related plans’ files, and writes a saved learning', async ({ db }) => {
  const [archived, deleted] = ['2026-01-01-001', '2026-01-01-002']
  const fileOf = (key) => `docs/plans/${key}-old.md`
  const plan = slicedPlan()
  plan.scope.relatedPlans = [archived, deleted].map((key) => relatedTo(plan, { key, planId: null, file: fileOf(key) }))
  const { asMember, planId, command, publish, show, origin } = await makePublishing(
    db,
    {
      [fileOf(archived)]: '---\nstatus: complete\n---\n',
      [fileOf(deleted)]: '---\nstatus: complete\n---\n',
      'docs/plans/index.md': `| Plan | Status |\n| --- | --- |\n| ${archived} | complete |\n| ${deleted} | complete |\n`,
    },
    plan,
  )
  await db.membership.updateMany({ where: { userId: asMember.caller.id }, data: { role: 'admin' } })
  await chooseRelatedPlan.perform(asMember, { planId, file: fileOf(deleted), action: 'delete' })
  await chooseRelatedPlan.perform(asMember, { planId, file: fileOf(archived), action: 'archive' })
  await command({ type: 'saveLearning', learning: LEARNING })
  await publish()

  const learning = `docs/learn/gotcha/flush-the-queue-file-${KEY}.md`
  const files = await origin.git('ls-tree', '-r', '--name-only', BRANCH)
  expect(files).toContain(learning)
  expect(files).not.toContain(fileOf(deleted))
  expect(await show('docs/learn/index.md')).toContain(learning)
  expect(await show(fileOf(archived))).toContain('status: archived')
  expect(await show('docs/plans/index.md')).toMatch(
    new RegExp(`--- \\|\n\\| ${archived} \\| archived \\|\n\\| \\[${KEY}`),
  )
  expect(await show(`docs/plans/.scope/${KEY}-scope.md`)).toContain(`action: archive\n  path: ${fileOf(archived)}`)
})
