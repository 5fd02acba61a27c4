import { expect, test } from 'vitest'
import { updatePlansIndex } from './plans-index'
import { readPlan } from './read-plan'
import { SAMPLE_PLAN } from './testing/sample-plan'

const plan = { ...readPlan(SAMPLE_PLAN).plan, title: 'A | B', tierRecommended: 'standard' }
const LINK = '[2027-01-04-001](2027-01-04-001-a-b.md)'
const HEAD = '# All plans\n\n| Plan | Title | Owner |\n|---|---|---|\n| 2027-01-04-0010 | Other | Sales |\n'
const TAIL = '\n## Notes\n\n- 2027-01-04-001 is urgent\n'

test('a new index is a table with a row for the plan', () => {
  expect(updatePlansIndex('', plan).content.split('\n').slice(2, 5)).toEqual([
    '| Plan ID | Title | tier | tier_recommended | complexity | risk | status |',
    '| --- | --- | --- | --- | --- | --- | --- |',
    `| ${LINK} | A \\| B | fast | standard | LOW | High | complete |`,
  ])
})

test('a row is added in the index’s own columns, before the sections that follow', () => {
  expect(updatePlansIndex(HEAD + TAIL, plan).content).toBe(`${HEAD}| ${LINK} | A \\| B |  |\n${TAIL}`)
})

test('a row is updated by its id, and keeps the cells of unknown columns', () => {
  const { content } = updatePlansIndex(`${HEAD}| [2027-01-04-001-old](old.md) | Old | Support |\n${TAIL}`, plan)
  expect(content).toBe(`${HEAD}| ${LINK} | A \\| B | Support |\n${TAIL}`)
  expect(updatePlansIndex(content, plan).content).toBe(content)
})

test('a corrupt index is left untouched, with a warning', () => {
  const corrupt = `<<<<<<< ours\n${HEAD}`
  expect(updatePlansIndex(corrupt, plan)).toEqual({
    content: corrupt,
    warning: expect.stringContaining('left as it is'),
  })
})
