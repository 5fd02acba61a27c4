import { expect, test } from 'vitest'
import { citationsOf } from '@/lib/engine/tasks/task-brief'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterReport, afterRun, makeUnit } from '@/lib/engine/testing/make-plan'
import { HistoryReader } from '@/lib/repo/citations/history-reader'
import { sortCitation } from '@/lib/repo/citations/sort-citation'
import { definitionFinder } from '@/lib/repo/outline/definition-lines'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { design, owned, run } from './testing/run'

const PATH = 'shop/helpers.py'
const HELPERS = `def attachment_name(path):
    """The download name of a file that is sent as an attachment. See send_file, which sends the file."""
    return path.name


def send_file(
    source,
):
    """Answers with a body.
${'\n    More words.'.repeat(20)}
    """
    return Response(open(source))


def redirect(location):
    return Response(302, location)
`

test('a task cites the whole of what its criterion names, and drifts only with that', async () => {
  const repository = await owned(makeRepository({ [PATH]: HELPERS }))
  const criteria = [
    { id: 'c1', text: 'send_file sends a file as an attachment with its download name' },
    { id: 'c2', text: '`redirect` takes a status' },
  ]
  const units = [makeUnit(1, { criteria, files: [{ path: PATH, intent: 'modify' }] })]
  const { citations } = await run(design(units, { tier: 'standard' }), { repository })
  const checked = (plan) => afterRun(after(plan, { type: 'runGate', gate: 'deliver' }), {}, {}, citations)
  let plan = checked(slicedPlan(units))
  const cited = () =>
    plan.tasks.map((task) => citationsOf(plan, task).map(({ lines, drift }) => [lines[0], drift?.state]))
  expect(cited()).toEqual([[['def send_file(', undefined]], [['def redirect(location):', undefined]]])

  const commit = await repository.commit({ [PATH]: HELPERS.replace('open(source)', 'stream(source)') })
  const history = new HistoryReader(repository.dir)
  const sorted = async (each) => ({ id: each.id, ...(await sortCitation(history, each, commit, () => false)) })
  const outcomes = await Promise.all(plan.citations.map(sorted))
  plan = checked(afterReport(plan, { type: 'citationsChecked', commit, outcomes }))
  expect(cited()).toEqual([[['def send_file(', 'changed']], [['def redirect(location):', undefined]]])
})

test.each([
  ['a.ts', 'total', 'export function total({\n  tax,\n}: Terms) {\n\n  return tax\n}', '\nconst next = 1'],
  ['a.go', 'Total', 'func (i Invoice) Total() int {\n\treturn 1\n}', '\n\nfunc Next() {}'],
  ['a.rb', 'total', 'def total\n  1\nrescue\n  0\nend', '\ndef other\nend'],
  ['a.c', 'total', 'int total(void)\n{\n#if A\n  return 1;\n#endif\n}', '\nint other;'],
  ['a.py', 'total', 'def total():\n    return 1', '\n\n# Next\ndef other():\n    pass'],
])('a definition in %s is cited to its end', (path, name, definition, rest) => {
  expect(definitionFinder(path, definition + rest)(name)).toMatchObject([{ lines: definition.split('\n') }])
})

test('a method that is named with its class is that class’s', () => {
  const text = 'class A:\n    def run(self):\n        pass\nclass B:\n    def run(self):\n        pass'
  expect(definitionFinder('a.py', text)('A.run')).toMatchObject([{ startLine: 2 }])
})
