import { expect, test } from 'vitest'
import { startImportedPlan } from '@/lib/engine/import/start-imported-plan'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { afterEdit, commandContext, COMMIT } from '@/lib/engine/testing/make-plan'
import { generate } from '@/lib/engine/generated/generate'
import { artifactMarkdown } from './artifact-markdown'
import { asDesign } from './import/as-design'
import { readAnyPlan } from './import/read-any-plan'
import { readTask } from './read-artifacts/read-task'
import { readPlan } from './read-plan'
import { taskMarkdown } from './task-markdown'

const RULE = 'Never use `setInterval`.'
const INTERFACE = '```ts\ninterface Clock {\n\n  after(ms: number): Promise<void>\n}\n```'

test('the approach and its interface reach every task and the plan’s file', () => {
  const plan = afterEdit(slicedPlan(), 'design.approach', `${RULE}\n\n${INTERFACE}`)
  const file = artifactMarkdown(plan, 'delivery')
  for (const text of [file, ...plan.tasks.map((task) => taskMarkdown(plan, task))]) {
    expect(text).toContain(`# Approach\n\n${RULE}\n\n${INTERFACE}`)
    expect(text).toContain('The queue reads its file at start.')
  }
  expect(readPlan(file).plan.approach).toBe(plan.design.approach)
})

test('of a long design, a task gets the rules, the code and what names its own files', () => {
  const filler = Array.from({ length: 200 }, (_, at) => `- Thought ${at} on queues in general, at some length.`).join(
    '\n',
  )
  const own = (name: string) => `In ${name}, write to a temporary file first, and rename it afterwards.`
  const plan = afterEdit(
    slicedPlan(),
    'design.approach',
    ['## Why', filler, own('step1.ts'), own('step2.ts'), INTERFACE, RULE].join('\n\n'),
  )
  const brief = taskMarkdown(plan, plan.tasks[0])
  for (const text of [RULE, INTERFACE, own('step1.ts'), 'This is an excerpt']) expect(brief).toContain(text)
  expect(brief).not.toMatch(/In step2|^## Why/m)
  expect(brief.length).toBeLessThan(6_000)
})

test('of a submitted plan, a task gets what holds for all, its own code and that of the step before it', () => {
  const step = (number: number, name: string) =>
    `### ${number}. Change the ${name}\n\nEdit \`src/${name}.ts\`.\n\n- Keep it short.\n\n\`\`\`ts\n# ${name}Code()\n\`\`\``
  const steps = [step(1, 'clock'), step(2, 'queue'), step(3, 'list')]
  const text = ['---\nname: x\n---\n# Exports', '## Constraints', RULE, '## Steps', ...steps].join('\n\n')
  const imported = { ...readAnyPlan(text), design: asDesign(text.replaceAll('\n', '\r\n')) }
  const { plan } = startImportedPlan({ key: '2027-01-04-001', name: null, formatName: '', imported }, commandContext())
  expect(plan.design.technicalDesign).toMatch(/^#### Constraints[^]*##### 3\. Change the list[^]*\n# listCode/)
  const brief = taskMarkdown(plan, plan.tasks[1])
  for (const part of [`#### Constraints\n\n${RULE}`, 'clockCode', 'queueCode', '\n- Keep it short.'])
    expect(brief).toContain(part)
  expect(brief.match(/queueCode/g)).toHaveLength(1)
  expect(brief).not.toMatch(/listCode|src\/clock|&#10;/)
  expect(readTask(brief).goal).toBe(plan.tasks[1].goal)
})

test('a brief has its neighbours, its precedent, the rules for agents, its test’s command and its id, but no generated text', () => {
  const plan = slicedPlan()
  const files = [{ path: 'src/export/step1.ts', isNew: false }]
  plan.design.basis = {
    precedents: [{ commit: COMMIT, subject: 'Keep orders', date: '', files }],
    followed: null,
    guess: null,
  }
  plan.conventions = {
    rules: [
      { path: 'AGENTS.md', folder: '' },
      { path: 'web/CLAUDE.md', folder: 'web' },
    ],
    runners: [{ folder: '', pattern: '\\.ts$', command: 'npx vitest run ', target: 'file' }],
  }
  generate(plan, 'design.approach')
  const [first, second] = plan.tasks.map((task) => taskMarkdown(plan, task))
  for (const text of [
    'It is relied on by U2 (`src/export/step2.ts`): Export step 2 — An export outlives a restart.',
    `“Keep orders”: \`git show ${COMMIT.slice(0, 12)}\``,
    'rules in `AGENTS.md`.',
    'Run its test with `npx vitest run src/export/step1.test.ts`.',
    'Put `2027-01-04-001-T01` in each commit’s message.',
  ])
    expect(first).toContain(text)
  expect(second).toContain('It builds on U1')
  expect(second).not.toMatch(/Keep orders|### Approach/)
})
