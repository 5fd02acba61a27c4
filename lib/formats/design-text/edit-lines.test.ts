import { expect, it } from 'vitest'
import { files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { snapshotOf } from '@/lib/engine/units/patch'
import { pastedRows, withFile, withPath } from './edit-lines'
import { parseDesignText } from './parse-design-text'
import { writeDesignText } from './write-design-text'

const units = [makeUnit(1, { files: files('create a.ts', 'b.ts', 'c.ts') }), makeUnit(2, { files: [] })]
const text = writeDesignText(snapshotOf(makePlan('develop', { design: makeDesign(units) }))).replace(
  '`b.ts`\n    - Modify: ',
  '`b.ts`, ',
)
const [first, second] = parseDesignText(text).units
const upTo = (part: string) => text.slice(0, text.indexOf(part) + part.length).split('\n')

function filesIn(edited: string) {
  const { units: read, problems } = parseDesignText(edited)
  expect(problems).toEqual([])
  return read.map(({ unit }) => unit.files)
}

it('adds, replaces and removes one path, and nothing else', () => {
  expect(filesIn(withFile(text, second, files('test d.ts')[0]))).toEqual([units[0].files, files('test d.ts')])
  expect(filesIn(withPath(text, first.files[1], 'e$&.ts'))[0]).toEqual(files('create a.ts', 'e$&.ts', 'c.ts'))
  for (const [at, file] of first.files.entries())
    expect(filesIn(withPath(text, file, null))[0]).toEqual(units[0].files.toSpliced(at, 1))
})

it('makes rows of a list that is pasted on an empty one, and of nothing else', () => {
  expect(pastedRows([...upTo('`c.ts`'), '    - '], ' M x.ts\n D y.ts')).toBe('    - `x.ts`\n    - Delete: `y.ts`')
  expect(pastedRows([...upTo('Criteria:**'), '    - '], '1. One\n2. Two')).toBe('    - One\n    - Two')
  expect(pastedRows(upTo('`c.ts`'), 'x.ts')).toBeNull()
  expect(pastedRows([...upTo('## Approach'), '- '], 'One\nTwo')).toBeNull()
})

it('reads past a row that is yet to be filled in', () => {
  expect(parseDesignText(text.replace('**Files:** None', '**Files:**\n    - ')).units[1].unit).toEqual(second.unit)
})
