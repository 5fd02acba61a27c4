import { afterAll, beforeAll, expect, test } from 'vitest'
import { draftDesign } from '@/lib/drafting/design/draft-design'
import { briefOf } from '@/lib/drafting/request/brief'
import { approve } from '@/lib/engine/engineering/testing/proposal'
import { subjectHash, subjectOf } from '@/lib/engine/gates/subject'
import { commandContext } from '@/lib/engine/testing/make-plan'
import { subjectQueries } from '@/lib/grounding/queries'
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
    flowResponse: 'Its date shows on the vehicle',
    flowErrors: 'The date is wrong. Ask for it again.',
  })
})
afterAll(() => repository.dispose())

async function pathsIn(given) {
  const { units } = await draftDesign(given, snapshot, commandContext().newId)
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

test('a flow becomes a criterion, with what it keeps and what goes wrong as scenarios', async () => {
  const [unit] = (await draftDesign(plan, snapshot, commandContext().newId)).units
  expect(unit.criteria[0].text).toBe('Set a reminder: its date shows on the vehicle')
  expect(unit.scenarios.slice(1, 3)).toEqual([
    'Set a reminder, later: come back after a restart -> this is kept: the last service date',
    'Set a reminder, gone wrong: the date is wrong -> ask for it again',
  ])
})

test('a flow that is taken out of the Scope is not designed', () => {
  const scope = { ...plan.scope, intendedBehavior: 'Add service reminders' }
  expect(briefOf({ ...plan, scope }).survey.flows).toEqual([])
})

test('questions that were left open say nothing about the change', () => {
  expect(plan.scope.additionalContext).toContain('Signing in')
  expect(briefOf(plan).query).not.toContain('Signing in')
})

test('the gates search for what is wanted as well as for the trouble, and are due when it changes', () => {
  expect(subjectQueries(subjectOf(plan, 'discover'))).toEqual(['Add service reminders', 'People forget oil changes'])
  const changed = { ...plan, scope: { ...plan.scope, intendedBehavior: 'Add a fuel log' } }
  expect(subjectHash(changed, 'discover')).not.toBe(subjectHash(plan, 'discover'))
})
