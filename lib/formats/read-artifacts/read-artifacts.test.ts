import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isBlank } from '@/lib/engine/limits'
import { SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { artifactMarkdown, inputMarkdown, NOT_GIVEN } from '@/lib/formats/artifact-markdown'
import { documentAlternatives, documentUnits } from '@/lib/formats/plan-document'
import { taskMarkdown } from '@/lib/formats/task-markdown'
import { arbitraryPlan, awkwardText } from '@/lib/formats/testing/arbitrary-plan'
import { checkArtifacts, checkForm } from './check-artifacts'
import { readDesign, readInput, readResearch, readScope } from './read-artifacts'
import { readTask } from './read-task'

const KEY = '2027-01-04-001'
const plan = after(makePlan(), { type: 'createTasks' })
const KINDS = ['scope', 'research', 'design', 'delivery']
const FILES = {
  input: inputMarkdown(plan),
  ...Object.fromEntries(KINDS.map((kind) => [kind, artifactMarkdown(plan, kind)])),
}
const changing = (kind, old, text) => checkArtifacts({ ...FILES, [kind]: FILES[kind].replace(old, text) })

const text = fc.oneof({ weight: 20, arbitrary: awkwardText }, { weight: 1, arbitrary: fc.constant(NOT_GIVEN) })
const texts = fc.array(text, { maxLength: 3 })
const filled = (items) => items.filter((item) => !isBlank(item)).map((item) => item.trim())
const RUNS = { ...SEEDED, numRuns: 100 }

test('a request and a Scope read back as they were written, whatever their text', () => {
  fc.assert(
    fc.property(text, text, text, texts, (problem, intendedBehavior, additionalContext, criteria) => {
      const successCriteria = criteria.map((each) => ({ id: 'c', text: each }))
      const scope = { ...plan.scope, problem, intendedBehavior, additionalContext, successCriteria }
      const shared = { intendedBehavior: intendedBehavior.trim(), additionalContext: additionalContext.trim() }
      const written = { ...plan, request: problem, scope }
      expect(readInput(inputMarkdown(written))).toEqual({ ...shared, request: problem.trim(), goals: filled(criteria) })
      expect(readScope(artifactMarkdown(written, 'scope'))).toMatchObject({
        ...shared,
        problem: problem.trim(),
        successCriteria: filled(criteria),
      })
    }),
    RUNS,
  )
})

test('a Research reads back as it was written, whatever its text', () => {
  fc.assert(
    fc.property(text, text, texts, texts, texts, (summary, externalFindings, keyTerms, constraints, names) => {
      const stack = filled(names).map((name) => ({ name, version: null, kind: 'data', source: name }))
      const research = { ...plan.research, summary, externalFindings, keyTerms, constraints, stack }
      expect(readResearch(artifactMarkdown({ ...plan, research }, 'research'))).toEqual({
        summary: summary.trim(),
        externalFindings: externalFindings.trim(),
        keyTerms: filled(keyTerms),
        constraints: filled(constraints),
        stack: stack.map(({ name, kind, source }) => ({ label: name, kind, source })),
      })
    }),
    RUNS,
  )
})

test('a Design and a task read back as they were written, whatever their text', () => {
  fc.assert(
    fc.property(arbitraryPlan, text, (any, approach) => {
      const { design } = any
      expect(readDesign(artifactMarkdown({ ...any, design: { ...design, approach } }, 'design')).design).toEqual({
        approach: approach.trim(),
        technicalDesign: design.technicalDesign.trim(),
        rolloutNotes: design.rolloutNotes.trim(),
        units: documentUnits(design.units),
        alternatives: documentAlternatives(any),
      })
      for (const task of any.tasks.slice(0, 2)) {
        const { title, goal, criterion, files, test: path, status, priority } = task
        expect(readTask(taskMarkdown(any, task))).toMatchObject({
          title,
          goal,
          criterion,
          files,
          test: path,
          status,
          priority,
        })
      }
    }),
    { ...SEEDED, numRuns: 30 },
  )
})

test('what Groundplan writes has no fault, with CRLF and a BOM too, and “ready” counts as complete', () => {
  const saved = Object.entries(FILES).map(([kind, file]) => [kind, `\uFEFF${file.replaceAll('\n', '\r\n')}`])
  expect(checkArtifacts(Object.fromEntries(saved))).toEqual({ faults: [], mode: 'smart' })
  expect(changing('delivery', 'status: complete', 'status: Ready').faults).toEqual([])
  expect(checkForm('task', taskMarkdown(plan, plan.tasks[0]))).toEqual([])
})

test.each([
  ['an empty artifact', 'scope', /.*/s, '', 'missing', 'The Scope is empty'],
  ['a missing field', 'research', /^research-id.*\n/m, '', 'malformed', 'lacks research-id'],
  ['a missing section', 'design', '## Approach', '## Other', 'malformed', 'no section “Approach”'],
  ['a wrong type', 'scope', 'type: scope', 'type: design', 'malformed', 'Its type is “design”'],
  ['a pending status', 'design', 'status: complete', 'status: pending', 'malformed', 'status is “pending”'],
  ['a failed status', 'input', 'status: complete', 'status: failed', 'malformed', 'status is “failed”'],
  ['broken YAML', 'scope', 'domain: software', 'domain: a: b', 'malformed', 'Line 4'],
])('%s is refused and named', (_, kind, old, text, faultKind, words) => {
  expect(changing(kind, old, text).faults).toMatchObject([
    { kind: faultKind, outcome: 'terminated', trigger: expect.stringContaining(words) },
  ])
})

test('a task with two test files is refused', () => {
  const file = taskMarkdown(plan, plan.tasks[0]).replace('  test:\n', '$&    - other.test.ts\n')
  expect(checkForm('task', file)).toMatchObject([{ trigger: 'A task has exactly one test file.' }])
})

test.each([
  ['research', 'scope', 'Scope'],
  ['design', 'scope', 'Research'],
  ['delivery', 'design', 'Design'],
])('a %s with the wrong %s id is redone from %s', (kind, id, phase) => {
  expect(changing(kind, `${KEY}-${id}`, 'other').faults).toMatchObject([{ suggestion: `Redo the plan from ${phase}.` }])
})

test('differing modes warn, and the earliest that is not smart holds', () => {
  const [research, design] = [FILES.research.replace('smart', 'detailed'), FILES.design.replace('smart', 'autopilot')]
  expect(checkArtifacts({ ...FILES, research, design })).toMatchObject({
    mode: 'detailed',
    faults: [{ kind: 'mode', outcome: 'recovered' }],
  })
})

test.each(['', 'interactionMode: eager'])('a missing or unknown mode warns, and smart is used: %s', (line) => {
  expect(changing('scope', 'interactionMode: smart', line)).toMatchObject({
    mode: 'smart',
    faults: [{ kind: 'mode', outcome: 'recovered' }],
  })
})
