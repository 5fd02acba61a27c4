import fc from 'fast-check'
import { expect, test } from 'vitest'
import { boardTasks } from '@/lib/engine/import/board-tasks'
import { Refused } from '@/lib/engine/refusal'
import { taskGraph } from '@/lib/engine/tasks/task-graph'
import { readAnyPlan } from './read-any-plan'
import { FIXTURES } from './testing/fixtures'
import { FREE_FIXTURES } from './testing/free-fixtures'

const PIECES = [
  '\n',
  ' ',
  '\t',
  '`',
  '```\n',
  '- [ ] ',
  '[',
  ']',
  '(',
  '**',
  '"',
  '{',
  ',',
  '---\n',
  '# ',
  '<task>',
  '</task>',
  '<!--',
  'T001',
  'T1-',
  'U1',
  '1.',
  'a/',
  'a.',
  ': ',
  'Unit 1, ',
  'depends on ',
  '&a ',
  '*a',
  '__proto__',
  '\0',
  '\uD800',
]

const edit = fc.record({
  at: fc.nat(),
  cut: fc.nat(12),
  piece: fc.constantFrom(...PIECES),
  // Long runs are what make a pattern backtrack.
  times: fc.oneof({ weight: 9, arbitrary: fc.nat(3) }, { weight: 1, arbitrary: fc.constant(400) }),
})

const PLANS = {
  ...FIXTURES,
  ...FREE_FIXTURES,
  'kiro waves': `${FIXTURES.kiro}\n~~~json\n{"waves": [["1.1"], {"tasks": ["1.2", 2]}]}\n~~~`,
}

test.each(Object.entries(PLANS))('a damaged %s plan is read into sound tasks, or refused in words', (_, fixture) => {
  const check = (edits) => {
    const text = edits.reduce((sofar, { at, cut, piece, times }) => {
      const place = at % (sofar.length + 1)
      return sofar.slice(0, place) + piece.repeat(times) + sofar.slice(place + cut)
    }, fixture)
    let plan
    try {
      plan = readAnyPlan(text)
    } catch (error) {
      expect(error).toBeInstanceOf(Refused)
      return
    }
    const lines = text.split('\n').length
    expect([...plan.tasks, ...plan.findings].filter(({ line }) => !(line >= 1 && line <= lines))).toEqual([])
    expect(new Set(plan.tasks.map(({ id }) => id)).size).toBe(plan.tasks.length)
    const { tasks } = boardTasks(plan)
    expect(new Set(tasks.map(({ label }) => label.toLowerCase())).size).toBe(plan.tasks.length)
    expect(taskGraph({ design: null, tasks }).waitsFor.size).toBe(plan.tasks.length)
  }
  fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), check), { seed: 7, numRuns: 80 })
})
