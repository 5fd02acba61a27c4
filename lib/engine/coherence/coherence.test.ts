import { describe, expect, test } from 'vitest'
import { standingOf } from '@/lib/engine/gates/standing'
import { subjectOf } from '@/lib/engine/gates/subject'
import { withGeneratedDelivery, withGeneratedDesign } from '@/lib/engine/generated/generate'
import { checkedAgain } from '@/lib/engine/tasks/testing/sliced-plan'
import {
  after,
  afterDraft,
  afterEdit,
  makeArtifacts,
  makeDesign,
  makePlan,
  makeUnit,
} from '@/lib/engine/testing/make-plan'
import { uncoveredCriteria } from './coverage'
import { doubtsOf } from './doubts'
import { staleMentions } from './left-behind'

const GHOST = 'src/nowhere/ghost.ts'
const modify = (...paths) => paths.map((path) => ({ path, intent: 'modify' }))
const UNITS = [
  makeUnit(1, { files: modify('src/export/queue.ts', 'src/export/disk.ts', GHOST) }),
  makeUnit(2, { dependsOn: ['u1'] }),
]

function drafts(units = UNITS, changes = {}) {
  const artifacts = { ...makeArtifacts(), ...changes }
  const fileNotes = [
    { path: 'src/export/queue.ts', why: 'often changes with `ghost.ts`', uses: [GHOST] },
    { path: GHOST, why: 'is named', uses: [] },
  ]
  const design = withGeneratedDesign(artifacts, { ...makeDesign(units), fileNotes })
  const hazards = { shared: [{ path: GHOST, importers: 12 }], untested: [GHOST, 'src/export/disk.ts'] }
  const delivery = withGeneratedDelivery({ ...artifacts, design }, { ...artifacts.delivery, hazards })
  return { ...artifacts, design, delivery }
}
const drafted = () => makePlan('complete', drafts())
const withoutGhost = (plan) => after(plan, { type: 'fixPath', unitId: 'u1', path: GHOST, intent: 'modify', to: null })
const proseOf = ({ design, delivery }) =>
  JSON.stringify([design.approach, design.technicalDesign, design.rolloutNotes, delivery.overview, delivery.risks])

describe('generated text', () => {
  test('follows a path that is removed', () => {
    expect(drafted().delivery.overview).toContain('`src/nowhere`')
    const plan = withoutGhost(drafted())
    expect(proseOf(plan)).not.toMatch(/nowhere|ghost/)
    expect(plan.design.approach).toContain('U1 changes `src/export/queue.ts` and `src/export/disk.ts`.')
    expect(plan.delivery.risks.map(({ id }) => id)).toEqual(['untested'])
    expect(doubtsOf(plan)).toEqual([])
  })

  test('follows a unit that is removed', () => {
    expect(proseOf(drafted())).toContain('U2')
    expect(proseOf(after(drafted(), { type: 'removeUnit', unitId: 'u2' }))).not.toContain('U2')
  })

  test('follows a migration into the rollout notes, and out again', () => {
    const files = [{ path: 'db/migrations/002_jobs.sql', intent: 'create' }]
    const plan = afterEdit(drafted(), 'unit.u2.files', files)
    expect(plan.design.rolloutNotes).toContain('Apply the migration of U2')
    expect(afterEdit(plan, 'unit.u2.files', modify('a.ts')).design.rolloutNotes).toBe('')
  })

  test('stays once edited, and is flagged where it names what is gone', () => {
    const text = 'U2 keeps src/nowhere small.'
    const plan = after(withoutGhost(afterEdit(drafted(), 'delivery.overview', text)), {
      type: 'removeUnit',
      unitId: 'u2',
    })
    expect(plan.delivery.overview).toBe(text)
    expect(staleMentions(plan)).toEqual([{ place: 'delivery.overview', names: ['src/nowhere', 'U2'] }])
    expect(subjectOf(plan, 'deliver').design.doubts).toEqual([expect.stringContaining('src/nowhere and U2')])

    expect(staleMentions(after(plan, { type: 'keepMentions', of: ['U2'] }))[0].names).toEqual(['src/nowhere'])
    expect(doubtsOf(afterEdit(plan, 'delivery.overview', 'U1 does it all.'))).toEqual([])
    const again = after(plan, { type: 'regenerate', field: 'delivery.overview' })
    expect(doubtsOf(again)).toEqual([])
    expect(afterEdit(again, 'unit.u1.files', modify('lib/a.ts')).delivery.overview).toContain('`lib/a.ts`')
  })

  test('keeps a risk row that was edited, and does not bring back one that was removed', () => {
    const [shared] = drafted().delivery.risks
    const edited = afterEdit(drafted(), 'delivery.risks', [{ ...shared, mitigation: 'Ask first.' }])
    const plan = withoutGhost(edited)
    expect(plan.delivery.risks).toMatchObject([{ mitigation: 'Ask first.' }])
    expect(staleMentions(plan)).toEqual([{ place: 'delivery.risks', names: [GHOST] }])
  })
})

describe('a success criterion', () => {
  const added = () =>
    afterEdit(drafted(), 'scope.successCriteria', [
      ...drafted().scope.successCriteria,
      { id: 's2', text: 'A failed export is retried' },
    ])
  const cover = (criterionId) => after(added(), { type: 'coverCriterion', successId: 's2', unitId: 'u2', criterionId })
  const reworded = (plan) =>
    afterEdit(plan, 'scope.successCriteria', [plan.scope.successCriteria[0], { id: 's2', text: 'It is retried twice' }])

  test('that is added after the Design is uncovered at once, and the gates are due', () => {
    expect(uncoveredCriteria(added())).toEqual([{ id: 's2', text: 'A failed export is retried' }])
    expect(standingOf(added(), 'deliver', {}).kind).toBe('due')
  })

  test('that is dropped leaves its criterion flagged, until that is dropped too, kept or asked for again', () => {
    const covered = checkedAgain(cover('new'))
    const { successCriteria } = covered.scope
    const plan = afterEdit(covered, 'scope.successCriteria', successCriteria.slice(0, -1))
    expect(doubtsOf(plan)).toEqual(['The units still have 1 criterion that the Scope has dropped.'])
    expect(standingOf(plan, 'deliver', {}).kind).toBe('due')
    expect(doubtsOf(afterEdit(plan, 'unit.u1.goal', 'Keep them.'))).toHaveLength(1)

    expect(doubtsOf(afterEdit(plan, 'unit.u2.criteria', UNITS[1].criteria))).toEqual([])
    expect(doubtsOf(afterEdit(plan, 'scope.successCriteria', successCriteria))).toEqual([])
    const kept = after(plan, { type: 'keepCriterion', criterionId: 'new' })
    expect(doubtsOf(afterEdit(kept, 'unit.u1.goal', 'Keep them.'))).toEqual([])
  })

  test('that has no task is open work when the plan is closed', () => {
    const sliced = after(drafted(), { type: 'createTasks' })
    const { successCriteria } = added().scope
    const uncovered = afterEdit(sliced, 'scope.successCriteria', successCriteria)
    const covered = after(uncovered, { type: 'coverCriterion', successId: 's2', unitId: 'u2', criterionId: 'new' })
    const reasons = [sliced, uncovered, covered].map(
      (plan) => after(checkedAgain(plan), { type: 'end', as: 'done' }).endReason,
    )
    expect(reasons.map((reason) => reason.includes('Not every criterion has a task.'))).toEqual([false, true, true])
  })

  test('gets its task once it is added to a unit, and its copy follows it', () => {
    const plan = reworded(cover('new'))
    expect(uncoveredCriteria(plan)).toEqual([])
    const { tasks } = after(checkedAgain(plan), { type: 'createTasks' })
    expect(tasks.map(({ criterion }) => criterion)).toContain('It is retried twice')
  })

  test('can be tied to a criterion in other words, until it says something else', () => {
    expect(uncoveredCriteria(cover('c2'))).toEqual([])
    expect(uncoveredCriteria(reworded(cover('c2')))).toHaveLength(1)
  })

  test('stays covered when the unit rewords it, and not when the unit drops it', () => {
    const plan = cover('new')
    expect(uncoveredCriteria(afterEdit(plan, 'unit.u2.criteria', [{ id: 'new', text: 'Retries' }]))).toEqual([])
    expect(uncoveredCriteria(afterEdit(plan, 'unit.u2.criteria', []))).toHaveLength(1)
  })
})

describe('a changed Problem', () => {
  const asked = (name) => `Add ${name} support to the compress middleware`
  function compressing(name, ids = name) {
    const text = asked(name)
    const scope = {
      ...makeArtifacts().scope,
      problem: text,
      intendedBehavior: `${text}.`,
      successCriteria: [{ id: 's1', text }],
    }
    const files = [...modify('src/compress.ts'), { path: `src/${name}.ts`, intent: 'create' }]
    const unit = makeUnit(1, { id: ids, name: text, goal: '', files, criteria: [{ id: `c-${ids}`, text }] })
    return drafts([unit], { scope })
  }
  const quick = () => ({ ...makePlan('develop', compressing('brotli')), pace: 'speed', title: asked('brotli') })
  const said = ({ title, scope, design }) => JSON.stringify([title, scope, design.approach, design.units[0].name])

  test('takes its copies with it, and a quick plan’s untouched units are drafted anew', () => {
    const edited = afterEdit(quick(), 'scope.problem', asked('zstd'))
    expect(edited.design.units[0].criteria).toEqual([{ id: 'c-brotli', text: asked('zstd') }])
    const waiting = after(edited, { type: 'advance', from: 'develop' })
    expect(standingOf(waiting, 'discover', {}).kind).toBe('due')

    const plan = afterDraft(afterDraft(waiting), compressing('zstd'))
    expect(said(plan)).not.toContain('brotli')
    expect(plan.design.units).toMatchObject([{ id: 'brotli', number: 1, criteria: [{ id: 'c-brotli' }] }])
    expect(doubtsOf(plan)).toEqual([])
    expect(standingOf(plan, 'discover', {}).kind).toBe('running')
  })

  test('leaves units that someone edited, and says which words they still have', () => {
    const edited = afterEdit(afterEdit(quick(), 'unit.brotli.stage', 2), 'scope.problem', asked('zstd'))
    const plan = afterDraft(afterDraft(edited), compressing('zstd'))
    expect(plan.design.units[0].stage).toBe(2)
    expect(doubtsOf(plan)).toEqual(['The Problem no longer says “brotli”, which still stands in U1.'])
    expect(doubtsOf(afterEdit(plan, 'unit.brotli.files', modify('src/compress.ts')))).toEqual([])
  })

  test('is not copied into the criteria of a full plan when it is rewritten whole', () => {
    const plan = afterEdit(makePlan('develop', compressing('brotli')), 'scope.problem', 'Pages load slowly.')
    expect(plan.design.units[0].criteria[0].text).toBe(asked('brotli'))
  })
})

test('Draft again keeps the label, the tasks and the progress of what is unchanged', () => {
  const sliced = after(drafted(), { type: 'createTasks' })
  const ticked = after(sliced, { type: 'setTaskStatus', taskId: sliced.tasks[0].id, status: 'completed' })
  const fresh = [
    makeUnit(1, { id: 'x', name: 'New', files: modify('src/new.ts'), criteria: [{ id: 'cx', text: 'It is new' }] }),
    { ...UNITS[0], id: 'y', number: 2, criteria: [{ ...UNITS[0].criteria[0], id: 'cy' }] },
  ]
  const proposed = afterDraft(after(ticked, { type: 'draftAgain', kind: 'design' }), drafts(fresh))
  expect(proposed.drafting.design.proposal.draft.artifact.approach).toMatch(/^- U3 changes `src\/new.ts`.\n- U1 /)

  const accepted = after(proposed, { type: 'settleProposal', kind: 'design', accept: true })
  expect(accepted.design.units.map(({ id, number }) => [id, number])).toEqual([
    ['x', 3],
    ['u1', 1],
  ])
  expect(accepted.delivery.overview).not.toContain('U2')
  expect(uncoveredCriteria(accepted)).toEqual([])
  const { tasks } = after(checkedAgain(accepted), { type: 'createTasks' })
  expect(tasks.map(({ label, status, retired }) => [label, status, retired])).toEqual([
    ['T01', 'completed', false],
    ['T03', 'not-started', false],
    ['T02', 'not-started', true],
  ])
})

test('a new draft may offer a file that it drops as an alternative, but an older alternative is flagged', () => {
  const alternatives = [{ id: 'a1', name: `Make the change in ${GHOST}`, tradeOff: 'It matches less clearly.' }]
  const fresh = drafts([makeUnit(1, { files: modify('src/export/queue.ts') }), UNITS[1]])
  const proposed = afterDraft(after(drafted(), { type: 'draftAgain', kind: 'design' }), {
    ...fresh,
    design: { ...fresh.design, alternatives },
  })
  const accepted = after(proposed, { type: 'settleProposal', kind: 'design', accept: true })
  expect(accepted.design.alternatives).toMatchObject([{ name: alternatives[0].name }])
  expect(doubtsOf(accepted)).toEqual([])
  const older = withoutGhost(afterEdit(drafted(), 'design.alternatives', alternatives))
  expect(doubtsOf(older)).toEqual([expect.stringContaining(GHOST)])
})

test('the title follows the Problem before there is a Design', () => {
  const [old, now] = ['Compress queued exports with brotli', 'Compress queued exports with zstd']
  const plan = { ...makePlan('discover', { scope: { ...makeArtifacts().scope, problem: old } }), title: old }
  expect(afterEdit(plan, 'scope.problem', now)).toMatchObject({ title: now, design: null })
})
