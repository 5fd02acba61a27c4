import { describe, expect, test } from 'vitest'
import { snapshotOf } from '@/lib/drafting/testing/shop'
import { LEARNING } from '@/lib/engine/discover/testing/scopes'
import type { Plan } from '@/lib/engine/plan/plan'
import { EMPTY_BOARD } from './board'
import { draftScope } from './draft-scope'

const plan = { key: '2027-01-04-009', request: 'Keep queued exports across a restart' } as Plan
const scopeIn = async (files, board = {}) =>
  draftScope(plan, await snapshotOf(files), () => 'id', { ...EMPTY_BOARD, ...board })
const planFile = (title, more = '', overview = 'To be written.') =>
  `---\ntitle: ${title}\n${more}---\n\n# ${title}\n\n## Overview\n\n${overview}\n`
const onBoard = (key, title, more = {}) => ({
  id: key,
  key,
  title,
  summary: '',
  state: 'done',
  isRetired: false,
  ...more,
})

describe('related plans', () => {
  test('are found by title or description, on the board and under docs/plans/', async () => {
    const { relatedPlans } = await scopeIn(
      {
        'docs/plans/2026-05-01-001-durable.md': planFile('Durable jobs', '', 'Queued exports are lost on a restart.'),
        'docs/plans/2026-05-02-001-dark.md': planFile('Dark mode for exports'),
        'docs/plans/index.md': '# Keep queued exports across a restart',
      },
      { plans: [onBoard('2027-01-04-001', 'Keep queued exports'), onBoard('2027-01-04-002', 'Restart the mailer')] },
    )
    expect(relatedPlans).toMatchObject([
      { key: '2027-01-04-001', planId: '2027-01-04-001', isPublished: false, state: 'done' },
      { key: '2026-05-01-001', planId: null, title: 'Durable jobs', summary: 'Queued exports are lost on a restart.' },
    ])
  })

  test('a published plan of the board is listed once, with its real file', async () => {
    const file = 'docs/plans/2027-01-04-001-old-title.md'
    const plans = [onBoard('2027-01-04-001', 'Keep queued exports')]
    const { relatedPlans } = await scopeIn({ [file]: planFile('Keep queued exports') }, { plans })
    expect(relatedPlans).toMatchObject([{ file, isPublished: true, planId: '2027-01-04-001' }])
  })

  test('leave out the plan itself and those that are archived, superseded or deleted', async () => {
    const title = 'Keep queued exports'
    const { relatedPlans } = await scopeIn(
      {
        'docs/plans/2027-01-04-009-own.md': planFile(title),
        'docs/plans/2026-01-01-001-archived.md': planFile(title, 'status: archived\n'),
        'docs/plans/2026-01-01-002-deleted.md': planFile(title),
        'docs/plans/2026-01-01-003-superseded.md': planFile(title),
      },
      {
        plans: [onBoard('2026-01-01-003', title, { isRetired: true })],
        retiredFiles: ['docs/plans/2026-01-01-002-deleted.md'],
      },
    )
    expect(relatedPlans).toEqual([])
  })

  test('one with broken frontmatter and no id is found by its heading, among many', async () => {
    const others = Array.from({ length: 40 }, (_, at) => [`docs/plans/a${at}.md`, planFile(`Theme ${at}`)])
    const files = {
      ...Object.fromEntries(others),
      'docs/plans/queued-exports.md': planFile('Keep queued exports', 'a: [\n'),
    }
    expect((await scopeIn(files)).relatedPlans).toMatchObject([{ key: null, title: 'Keep queued exports' }])
  })
})

describe('the board’s learnings', () => {
  const learnings = [{ ...LEARNING, id: 'l1', slug: 'flush', by: 'Member', at: '', planKey: '2027-01-04-001' }]

  test('are matched though the repository has no index', async () => {
    expect((await scopeIn({ 'a.txt': 'a' }, { learnings })).learnings).toMatchObject([
      { path: 'docs/learn/gotcha/flush.md', relevance: 'HIGH', savedIn: '2027-01-04-001' },
    ])
  })

  test('give way to the repository’s entry once published', async () => {
    const entry =
      '- {filename: gotcha/flush.md, domain: storage, tags: [queue], applicability: CONTEXTUAL, summary: Edited.}'
    const scope = await scopeIn({ 'docs/learn/index.md': `~~~yaml\nentries:\n${entry}\n~~~\n` }, { learnings })
    expect(scope.learnings).toEqual([
      {
        path: 'docs/learn/gotcha/flush.md',
        title: 'Flush',
        summary: 'Edited.',
        domain: 'storage',
        relevance: 'MEDIUM',
      },
    ])
  })
})

describe('requirements', () => {
  const text = (rule) => `# Exports\n\n${rule}\n`

  test('that contradict each other are flagged', async () => {
    const { conflicts } = await scopeIn({
      'docs/exports.md': text('Queued exports are kept across a restart.'),
      'docs/privacy.md': text('Queued exports must never be kept across a restart.'),
    })
    expect(conflicts).toMatchObject([{ paths: expect.arrayContaining(['docs/exports.md', 'docs/privacy.md']) }])
  })

  test('are not taken from archives, plans, learnings or tasks', async () => {
    const folders = ['archives', 'plans', 'learn', 'tasks', 'guides']
    const files = folders.map((folder) => [`docs/${folder}/a.md`, text('Queued exports are kept across a restart.')])
    expect((await scopeIn(Object.fromEntries(files))).requirements).toMatchObject([{ path: 'docs/guides/a.md' }])
  })

  test('no docs folder is no error', async () => {
    expect(await scopeIn({ 'a.txt': 'a' })).toMatchObject({ requirements: [], relatedPlans: [], warnings: [] })
  })
})
