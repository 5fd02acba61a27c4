import { afterAll, beforeAll, expect, test } from 'vitest'
import { draftArtifact } from '@/lib/drafting/draft-artifact'
import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { LAYOUTS } from '@/lib/engine/engineering/catalogue/layouts'
import { approve, reject, seen } from '@/lib/engine/engineering/testing/proposal'
import { assess } from '@/lib/engine/plan/assess'
import { unitProblems } from '@/lib/engine/tasks/unit-problems'
import { after, afterDraft, afterRun, commandContext } from '@/lib/engine/testing/make-plan'
import { taskMarkdown } from '@/lib/formats/task-markdown'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { SALON, SALON_FILES, SALON_REQUEST } from './testing/salon'
import { surveyed } from './testing/surveyed'

let repository, snapshot, proposed

beforeAll(async () => {
  repository = await makeRepository(SALON_FILES)
  snapshot = await openSnapshot({
    gitDir: repository.dir,
    commit: await repository.head(),
    indexDir: repository.indexDir,
  })
  proposed = await surveyed(SALON_REQUEST, snapshot, SALON)
})
afterAll(() => repository.dispose())

const numberOf = (matter) => proposed.engineering.decisions.find((each) => each.matter === matter).number
const approving = (plan, ...matters) => matters.reduce((now, matter) => approve(now, numberOf(matter)), plan)
const choosing = (plan, matter, choice) =>
  approving(
    after(plan, { type: 'editDecision', ...seen(plan, numberOf(matter)), choice, reason: 'Known', consequences: '' }),
    matter,
  )
const draft = async (kind, plan) => (await draftArtifact(kind, plan, snapshot, commandContext().newId)).artifact
const filesOf = ({ units }) => units.flatMap(({ files }) => files.map(({ path }) => path))

async function carriedTo(phase, start) {
  let plan = start
  while (plan.phase !== phase) {
    plan = after(plan, { type: 'advance', from: plan.phase })
    if (plan.advancing) plan = afterRun(plan)
    const kind = Object.keys(plan.drafting).find((each) => plan.drafting[each].jobId)
    if (kind) plan = afterDraft(plan, { [kind]: await draft(kind, plan) })
  }
  return plan
}

test('the approved stack, database and text service make the units, files, scores and briefs', async () => {
  const start = approving(after(proposed, { type: 'resumeInterview' }), 'back-end', 'data-store', 'texts')
  const plan = after(await carriedTo('complete', start), { type: 'createTasks' })
  const { units } = plan.design
  const needs = ({ dependsOn }) => units.filter(({ id }) => dependsOn.includes(id)).map(({ number }) => number)
  expect(units.map((unit) => [unit.name, needs(unit), unit.files.at(0).path])).toEqual([
    ['Set up the Next.js application', [], 'package.json'],
    ['Keep the data in Postgres', [1], 'prisma/schema.prisma'],
    ['Send text messages through Twilio', [1], 'lib/sms.ts'],
    ['Book an appointment', [2, 3], 'lib/book-appointment.ts'],
    ['See the day’s list', [2], 'lib/see-days-list.ts'],
  ])
  expect(units[3].criteria.map(({ text }) => text)).toContain(SALON.success)
  expect(JSON.stringify([plan.design, plan.tasks])).not.toContain('README')

  const { complexity, risk, tier } = assess(plan)
  expect(complexity.dimensions.map(({ score }) => score)).toEqual([2, 3, 1, 3, 2])
  expect([risk.areas, tier.tier]).toEqual([['migrations'], 'deep'])
  expect(plan.delivery.risks.find(({ id }) => id === 'migrations').unitIds).toEqual([units[1].id])
  const brief = taskMarkdown(plan, plan.tasks[2])
  expect(brief).toContain('create `lib/sms.ts`')
  expect(brief).toMatch(/Decision DEC-\d+: Keep the data in one Postgres database/)
})

test('what is rejected or undecided is not built', async () => {
  const design = await draft('design', reject(approving(proposed, 'back-end'), numberOf('texts')))
  expect(JSON.stringify(design.units)).not.toMatch(/Twilio|Postgres|prisma|render\.yaml/)
})

test('an edited decision counts as it now reads', async () => {
  const plan = choosing(choosing(proposed, 'back-end', 'Use Django'), 'texts', 'Send them through Vonage.')
  const design = await draft('design', approving(plan, 'data-store', 'front-end'))
  expect(design.units.map(({ name }) => name)).toContain('Send text messages through Vonage')
  expect(filesOf(design)).toEqual(
    expect.arrayContaining([
      'manage.py',
      'chair/migrations/0001_initial.py',
      'chair/tests/test_sms.py',
      'web/src/pages/BookAppointment.tsx',
    ]),
  )
})

test.each(LAYOUTS.map(({ name }) => name))(
  '%s gives a design that can be sliced, with each file made once',
  async (name) => {
    const others = proposed.engineering.decisions.map(({ matter }) => matter).filter((matter) => matter !== 'back-end')
    const design = await draft('design', approving(choosing(proposed, 'back-end', `Build it with ${name}.`), ...others))
    expect(design.units[0].name).toBe(`Set up the ${name} application`)
    expect(unitProblems(design.units)).toEqual([])
    expect(filesOf(design).filter((path) => readClaimedPath(path).kind !== 'file' || path.includes('{'))).toEqual([])
    const made = design.units.flatMap(({ files }) =>
      files.flatMap(({ path, intent }) => (intent === 'modify' ? [] : path)),
    )
    expect(made).toEqual([...new Set(made)])
    expect(assess({ ...proposed, design }).risk.areas).toContain(name === 'Firebase' ? 'infrastructure' : 'migrations')
  },
)

test('with no stack approved, no files are made up', async () => {
  const design = await draft('design', approving(proposed, 'data-store'))
  expect(filesOf(design)).toEqual([])
  expect(design.units[0].goal).toContain('No stack with known conventions is approved')
})

test('a stack that the survey names needs no engineering mode', async () => {
  const plan = await surveyed(SALON_REQUEST, snapshot, { ...SALON, dataStore: 'SQLite, from Rails' })
  expect(filesOf(await draft('design', { ...plan, engineering: null }))).toContain('config/database.yml')
})

test('a decision approved after the Design is proposed for it', async () => {
  const designed = await carriedTo('develop', approving(after(proposed, { type: 'resumeInterview' }), 'back-end'))
  const approved = approving(designed, 'texts')
  const plan = afterDraft(approved, { design: await draft('design', approved) })
  expect(filesOf(plan.drafting.design.proposal.draft.artifact)).toContain('lib/sms.ts')
})
