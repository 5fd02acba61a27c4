import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { FILE_INTENTS, type FileIntent, type Unit } from '@/lib/engine/artifacts/design'
import { unit } from '@/lib/grounding/testing/shop'
import { checkClaims, type ClaimGround } from './check-claims'
import { PathTree } from './path-tree'

const PATHS = [
  'README.md',
  'src/export/queue.ts',
  'src/export/Download.tsx',
  'src/billing/invoice.ts',
  'app/(shop)/[id]/page.tsx',
  ...['a', 'b', 'c', 'd', 'e'].map((folder) => `packages/${folder}/index.ts`),
]

function claims(units: Unit[], ground: Partial<ClaimGround> = {}) {
  return checkClaims(units, {
    now: new PathTree(PATHS),
    baseline: null,
    completed: [],
    renamedTo: () => null,
    ...ground,
  })
}
const claim = (intent: FileIntent, path: string, ground?: Partial<ClaimGround>) =>
  claims([unit(1, [[intent, path]])], ground)[0]
const statuses = (units: Unit[], ground?: Partial<ClaimGround>) => claims(units, ground).map(({ status }) => status)

test.each<[FileIntent, string, string]>([
  ['modify', 'src/export/queue.ts', 'holds'],
  ['modify', '`./src/export/queue.ts:12-20`', 'holds'],
  ['modify', 'src/export', 'holds'],
  ['modify', 'src/**/*.ts', 'holds'],
  ['modify', 'app/(shop)/[id]/*.tsx', 'holds'],
  ['modify', 'app/(shop)/[id]/page.tsx', 'holds'],
  ['modify', 'src/**/*.py', 'refuted'],
  ['modify', 'src/exp', 'refuted'],
  ['modify', '.', 'refuted'],
  ['delete', 'README.md', 'holds'],
  ['delete', 'src/gone.ts', 'refuted'],
  ['create', 'src/export/jobs.ts', 'holds'],
  ['create', 'db/migrations/*_add_jobs.sql', 'holds'],
  ['create', 'src/export/queue.ts', 'refuted'],
  ['create', 'src/export/', 'refuted'],
  ['create', 'README.md/notes.md', 'refuted'],
  ['create', '../elsewhere/a.ts', 'refuted'],
  ['test', 'src/export/queue.ts', 'holds'],
  ['test', 'src/export/jobs.test.ts', 'holds'],
  ['test', '/srv/jobs.test.ts', 'refuted'],
])('%s %s: %s', (intent, path, status) => {
  expect(claim(intent, path)).toMatchObject({ status, path, intent, unitLabel: 'U1' })
})

describe('a path that another unit creates', () => {
  const creator = unit(1, [['create', 'src/jobs.ts']])
  const user = (dependsOn: string[]) => unit(3, [['modify', 'src/jobs.ts']], { dependsOn })

  test('can be modified by a unit that depends on it, however indirectly', () => {
    expect(claims([creator, unit(2, [], { dependsOn: ['u1'] }), user(['u2'])])[1]).toMatchObject({
      status: 'holds',
      reason: 'U1 creates it first.',
    })
  })

  test('is refuted for any other unit, which is told the dependency to add', () => {
    expect(claims([creator, user([])])[1]).toMatchObject({
      status: 'refuted',
      reason: expect.stringContaining('does not depend on U1'),
    })
  })

  test('may lie in a folder that it creates', () => {
    expect(
      statuses([unit(1, [['create', 'jobs/']]), unit(2, [['modify', 'jobs/run.ts']], { dependsOn: ['u1'] })]),
    ).toEqual(['holds', 'holds'])
  })

  test('is found though the dependencies run in a circle', () => {
    expect(statuses([{ ...creator, dependsOn: ['u3', 'gone'] }, user(['u1'])])).toEqual(['holds', 'holds'])
  })
})

test('a file can be created again once a prerequisite deletes it', () => {
  const again = unit(2, [['create', 'README.md']], { dependsOn: ['u1'] })
  expect(statuses([unit(1, [['delete', 'README.md']]), again])).toEqual(['holds', 'holds'])
})

describe('the first fix', () => {
  test.each([
    ['src/export/download.tsx', 'src/export/Download.tsx', 'Differs only in case'],
    ['src/export/queeu.ts', 'src/export/queue.ts', 'Similar spelling'],
    ['src/exports/queue.ts', 'src/export/queue.ts', 'Similar spelling'],
    ['src/export/queue.js', 'src/export/queue.ts', 'Another extension'],
    ['export/queue.ts', 'src/export/queue.ts', 'The same path in another folder'],
    ['lib/models/invoice.ts', 'src/billing/invoice.ts', 'The same name in another folder'],
    ['/code/shop/src/export/queue.ts', 'src/export/queue.ts', 'The same path from the top of the repository'],
    ['src/biling/', 'src/billing/', 'Similar spelling'],
    ['src/biling/*.ts', 'src/billing/*.ts', 'Similar spelling'],
  ])('for %s is %s', (typed, path, why) => {
    expect(claim('modify', typed).fixes[0]).toEqual({
      unitId: 'u1',
      path: typed,
      intent: 'modify',
      to: { path, intent: 'modify' },
      why,
    })
  })

  test('follows a rename in history', () => {
    const { fixes } = claim('delete', 'old/bill.ts', { renamedTo: () => 'src/billing/invoice.ts' })
    expect(fixes.map(({ to }) => to)).toEqual([{ path: 'src/billing/invoice.ts', intent: 'delete' }, null])
  })

  test.each(['src/export/teleport.ts', 'tools/scripts/index.ts', 'docs/invoice.md'])(
    'for %s, which is like nothing, is to create it',
    (path) => {
      expect(claim('modify', path).fixes.map(({ to }) => to)).toEqual([{ path, intent: 'create' }, null])
    },
  )

  test('for creating what exists is to modify it', () => {
    expect(claim('create', '`README.md`').fixes[0].to).toEqual({ path: 'README.md', intent: 'modify' })
  })
})

test('every fix gives a claim that holds', () => {
  const piece = fc.constantFrom(
    'src',
    'Src',
    'export',
    'exprt',
    'queue.ts',
    'queue.js',
    'README.md',
    '..',
    '',
    '*.ts',
    'new.ts',
  )
  const path = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join('/'))
  fc.assert(
    fc.property(fc.constantFrom(...FILE_INTENTS), path, (intent, typed) => {
      const { status, fixes } = claim(intent, typed)
      expect(fixes.length > 0).toBe(status === 'refuted')
      for (const { to } of fixes) if (to) expect(claim(to.intent, to.path).status).toBe('holds')
    }),
    { seed: 1, numRuns: 1_000 },
  )
})

describe('after the baseline', () => {
  const baseline = new PathTree(['README.md', 'src/legacy.ts'])

  test('a create or delete that has been carried out is fulfilled', () => {
    const units = [
      unit(1, [['modify', 'src/legacy.ts']]),
      unit(2, [
        ['create', 'src/export/queue.ts'],
        ['delete', 'src/legacy.ts'],
      ]),
    ]
    expect(statuses(units, { baseline })).toEqual(['fulfilled', 'fulfilled', 'fulfilled'])
    expect(statuses(units)).toEqual(['refuted', 'refuted', 'refuted'])
  })

  test('what was already wrong, or what someone else removed, is still refuted', () => {
    const files: [FileIntent, string][] = [
      ['create', 'README.md'],
      ['delete', 'src/never.ts'],
      ['modify', 'src/legacy.ts'],
    ]
    expect(statuses([unit(1, files)], { baseline })).toEqual(['refuted', 'refuted', 'refuted'])
  })

  test('any claim of a completed task is fulfilled, for its own unit alone', () => {
    const units = [unit(1, [['modify', '`src/moved.ts`']]), unit(2, [['modify', 'src/moved.ts']])]
    expect(statuses(units, { completed: [{ unitId: 'u1', path: 'src/moved.ts' }] })).toEqual(['fulfilled', 'refuted'])
  })
})
