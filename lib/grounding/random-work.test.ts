import fc from 'fast-check'
import { expect, test } from 'vitest'
import { uncoveredCriteria } from '@/lib/engine/coherence/coverage'
import { staleMentions } from '@/lib/engine/coherence/left-behind'
import { GATES } from '@/lib/engine/gates/gate'
import { isSettled, lastGateSettled } from '@/lib/engine/gates/standing'
import { previewSlicing } from '@/lib/engine/tasks/preview-slicing'
import { liveTasks } from '@/lib/engine/tasks/task'
import { planFiles } from '@/lib/formats/plan-files'
import { arbitrarySteps, PATHS, RandomWork, TICKS, verdictOf } from './testing/random-work'

const progressOf = ({ id, label, status, stepsDone, assignee }) => ({ id, label, status, stepsDone, assignee })
const criteriaOf = (plan) => plan.design.units.flatMap(({ criteria }) => criteria)

function settledGatesGiveTheSameVerdict({ plan, policy, ticksAtRun }) {
  for (const gate of GATES.filter((each) => plan.gates[each].status === 'checked' && isSettled(plan, each, policy))) {
    const { last } = plan.gates[gate]
    if (ticksAtRun.has(last.runId)) expect(last, gate).toMatchObject(verdictOf(plan, gate, ticksAtRun.get(last.runId)))
  }
}

function nothingNamesWhatThePlanLacks({ plan }) {
  const { units, nextUnitNumber } = plan.design
  const planned = units.flatMap(({ number, files }) => [`U${number}`, ...files.map(({ path }) => path)])
  const labels = Array.from({ length: nextUnitNumber + 3 }, (_, number) => `U${number}`)
  const lacking = [...PATHS, ...labels].filter((name) => !planned.includes(name))
  const lackedIn = (text) => lacking.filter((name) => new RegExp(`\\b${name}[a-z]?\\b`).test(text))

  const byHand = plan.delivery.overview.startsWith('By hand') ? plan.delivery.overview : ''
  const flagged = staleMentions(plan).flatMap(({ place, names }) => (place === 'delivery.overview' ? names : []))
  expect(flagged).toEqual(expect.arrayContaining(lackedIn(byHand)))

  const { approach, technicalDesign, rolloutNotes } = plan.design
  const { overview, operations, risks } = plan.delivery
  const texts = {
    generated: JSON.stringify([approach, technicalDesign, rolloutNotes, byHand ? '' : overview, operations, risks]),
    tasks: JSON.stringify(liveTasks(plan.tasks).map(({ testBasis, ...task }) => task)),
    ...Object.fromEntries(planFiles(plan).map(({ path, content }) => [path, content.replace(byHand, '')])),
  }
  for (const [where, text] of Object.entries(texts)) expect(lackedIn(text), where).toEqual([])
}

function everySuccessCriterionHasATaskOrIsUncovered({ plan, tiedByHand }) {
  const { tasks, problems } = previewSlicing(plan)
  if (problems.length > 0) return
  const shown = uncoveredCriteria(plan).map(({ id }) => id)
  for (const { id, text } of plan.scope.successCriteria) {
    const mark = new RegExp(`\\b${/k\d+/.exec(text)[0]}\\b`)
    const hasTask = liveTasks(tasks).some(
      ({ criterion, criterionId }) => mark.test(criterion) || tiedByHand.get(text) === criterionId,
    )
    expect(hasTask || shown.includes(id), text).toBe(true)
  }
}

function unchangedCriteriaKeepTheirTasks({ plan }, before, action) {
  // A tick that waited in git is taken by whichever step lets it through.
  const waited = before.publishing.heldStatuses.map(({ taskId }) => taskId)
  for (const old of liveTasks(before.tasks)) {
    const count = (each) => criteriaOf(each).filter(({ text }) => text === old.criterion).length
    if (count(plan) < count(before)) continue
    const task = liveTasks(plan.tasks).find(({ id }) => id === old.id)
    expect(task?.label, old.criterion).toBe(old.label)
    if (!TICKS.includes(action) && !waited.includes(old.id)) expect(progressOf(task)).toEqual(progressOf(old))
  }
}

function noTaskMovesWhileHeld({ plan, policy }, before) {
  const isHeld = (each) => !lastGateSettled(each) || (policy.signOff && each.reviewing.signOff?.isVoid !== false)
  if (!isHeld(before) || !isHeld(plan)) return 0
  for (const old of before.tasks)
    expect(progressOf(plan.tasks.find(({ id }) => id === old.id))).toEqual(progressOf(old))
  return 1
}

test('a plan says one thing everywhere, whatever its team does in whatever order', { timeout: 300_000 }, () => {
  const met = { heldTicks: 0, takenTicks: 0, uncovered: 0, flagged: 0 }
  fc.assert(
    fc.property(
      fc.constantFrom({}, { signOff: 'always' }),
      fc.boolean(),
      arbitrarySteps,
      (policy, isWrittenByHand, sequence) => {
        const work = new RandomWork(policy, isWrittenByHand)
        for (const [action, a, b] of sequence) {
          const before = work.plan
          work[action](a, b)
          settledGatesGiveTheSameVerdict(work)
          if (work.plan.revision !== before.revision) nothingNamesWhatThePlanLacks(work)
          everySuccessCriterionHasATaskOrIsUncovered(work)
          unchangedCriteriaKeepTheirTasks(work, before, action)
          const held = noTaskMovesWhileHeld(work, before)
          if (TICKS.includes(action)) met[held ? 'heldTicks' : 'takenTicks']++
          met.uncovered += uncoveredCriteria(work.plan).length
          met.flagged += staleMentions(work.plan).length
        }
      },
    ),
    { seed: 2027, numRuns: 100 },
  )
  // The sequences must reach the states that the rules are about.
  for (const [state, count] of Object.entries(met)) expect(count, state).toBeGreaterThan(0)
})
