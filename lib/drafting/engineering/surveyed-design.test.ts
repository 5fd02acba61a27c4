import { afterAll, beforeAll, expect, test } from 'vitest'
import { draftDesign } from '@/lib/drafting/design/draft-design'
import { approve } from '@/lib/engine/engineering/testing/proposal'
import { circumstances } from '@/lib/engine/testing/make-plan'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { surveyed } from './testing/surveyed'

let repository, snapshot, plan

beforeAll(async () => {
  repository = await makeRepository({
    'package.json': JSON.stringify({ dependencies: { express: '4', '@prisma/client': '6' } }, null, 2),
    'prisma/schema.prisma': 'datasource db {\n  provider = "postgresql"\n}\nmodel Vehicle {\n}\n',
    'src/app.ts': 'export const app = 1\n',
  })
  snapshot = await openSnapshot({
    gitDir: repository.dir,
    commit: await repository.head(),
    indexDir: repository.indexDir,
  })
  plan = await surveyed('Add service reminders', snapshot, {
    oneLine: 'Add service reminders',
    problem: 'People forget oil changes',
    flows: 'Set a reminder',
    flowData: 'The last service date',
    flowErrors: 'The date is wrong',
  })
})
afterAll(() => repository.dispose())

async function pathsIn(given) {
  const { units } = await draftDesign(given, snapshot, circumstances().newId)
  return units.flatMap(({ files }) => files.map(({ path }) => path))
}

test('after a survey the Design builds what is wanted, and is not named after today’s trouble', async () => {
  const paths = (await pathsIn(plan)).join(' ')
  expect(paths).toContain('reminder')
  expect(paths).not.toContain('forget')
})

test('a new table is in the Design’s units once it is approved, and not before', async () => {
  const { number } = plan.engineering.decisions.find(({ matter }) => matter === 'data-store')
  expect(await pathsIn(plan)).not.toContain('prisma/schema.prisma')
  expect(await pathsIn(approve(plan, number))).toContain('prisma/schema.prisma')
})
