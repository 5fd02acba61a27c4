import { expect, test } from 'vitest'
import { retirementEdits } from './retire-plan'

const FILE = 'docs/plans/2026-05-01-001-old.md'
const PLAN = '---\ntitle: Old\nstatus: complete\nowner: us\n---\n\n# Old\n\nstatus: as written\n'
const OWN_ROW = '| [2026-05-01-001](2026-05-01-001-old.md) | Old \\| older | complete |\n'
const INDEX = `# Plans\n\n| Plan | Title | Status |\n| --- | --- | --- |\n| 2026-05-01-0010 | After 2026-05-01-001 | complete |\n${OWN_ROW}\n## Notes\n`

function published(action, plan: string | null = PLAN, index: string | null = INDEX) {
  const [ofFile, ofIndex] = retirementEdits([{ action, key: '2026-05-01-001', file: FILE, title: 'Old', by: 'Owner' }])
  const { content, warning } = ofIndex.edit(index)
  return { plan: ofFile.edit(plan).content, index: content, warning }
}

test.each([
  ['resume', 'superseded'],
  ['archive', 'archived'],
  ['create-new', 'archived'],
])('%s marks the file and its index row as %s, once, and changes nothing else', (action, status) => {
  const once = published(action)
  expect(once.plan).toBe(PLAN.replace('complete', status))
  expect(once.index).toBe(INDEX.replace(OWN_ROW, OWN_ROW.replace('complete', status)))
  expect(published(action, once.plan, once.index)).toEqual(once)
})

test('delete removes the file and its index row', () => {
  expect(published('delete')).toEqual({ plan: null, index: INDEX.replace(OWN_ROW, ''), warning: null })
})

test('a plan that was never published gets no file', () => {
  expect(published('archive', null, null)).toEqual({ plan: null, index: null, warning: null })
})

test.each([
  ['# Old\r\n', '---\r\nstatus: archived\r\n---\r\n\r\n# Old\r\n'],
  ['---\ntitle: Old\n---\nstatus: text\n', '---\nstatus: archived\ntitle: Old\n---\nstatus: text\n'],
])('a file with no status is given one: %j', (before, after) => {
  expect(published('archive', before).plan).toBe(after)
})

test.each([`<<<<<<< ours\n${INDEX}`, INDEX.replace('Status', 'Owner')])(
  'an index that cannot say so is left, with a warning',
  (index) => {
    expect(published('archive', PLAN, index)).toMatchObject({ index, warning: expect.any(String) })
  },
)

test.each(['---\n# Generated\ntitle: Old\nstatus: complete\n---\n', '---\n"title": Old\n"status": complete\n---\n'])(
  'a frontmatter that opens with a comment or a quoted key is not given a second one: %j',
  (before) => {
    expect(published('archive', before).plan).toBe(before.replace(/.*complete/, 'status: archived'))
  },
)
