import { describe, expect, test } from 'vitest'
import { pauseReasons } from '@/lib/engine/plan/pause-reasons'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { assessComplexity } from './complexity'
import { area, design, patterns, research, unit } from './testing/artifacts'

const scoreOf = (dimension, found, designed) =>
  assessComplexity(research(found), design(designed)).dimensions.find((each) => each.dimension === dimension).score
const files = (...paths) => ({ units: [unit(1, paths)] })

describe('scope breadth', () => {
  test.each([
    ['one file, tests aside', ['src/a.ts', 'test src/a.test.ts'], 0],
    ['three files in one module', ['src/a.ts', 'src/b.ts', 'create src/c.ts'], 1],
    ['four files', ['src/a.ts', 'src/b.ts', 'src/c.ts', 'src/d.ts'], 2],
    ['two modules', ['src/a/a.ts', 'src/b/b.ts'], 2],
    ['two systems', ['apps/web/a.ts', 'services/mail/b.go'], 3],
  ])('%s', (_, paths, score) => expect(scoreOf('scope_breadth', {}, files(...paths))).toBe(score))
})

describe('integration surface', () => {
  test.each([
    ['nothing new', { approach: 'Add a stripe to the header and take up the slack.' }, 0],
    ['one route', files('src/routes/users.ts'), 1],
    [
      'a new module that another unit builds on',
      { units: [unit(1, ['create a.ts']), unit(2, [], { dependsOn: ['u1'] })] },
      1,
    ],
    ['several routes', files('src/routes/users.ts', 'app/controllers/teams_controller.rb'), 2],
    ['one outside service', { approach: 'Post to Slack.' }, 2],
    ['several outside services', { approach: 'Charge with Stripe and text with Twilio.' }, 3],
  ])('%s', (_, designed, score) => expect(scoreOf('integration_surface', {}, designed)).toBe(score))
})

describe('risk level', () => {
  test.each([
    ['LOW', [], 0],
    ['MEDIUM', ['migrations'], 1],
    ['HIGH in a single area', ['security'], 2],
    ['HIGH in several areas', ['migrations', 'api-design'], 3],
    ['CRITICAL', ['security', 'payments'], 3],
  ])('%s', (_, ids, score) => expect(scoreOf('risk_level', { riskAreas: ids.map((id) => area(id)) }, {})).toBe(score))

  test('a missing risk scores a cautious 2 and warns', () => {
    const { dimensions, warnings } = assessComplexity(null, design())
    expect(dimensions[2].score).toBe(2)
    expect(warnings).toEqual([expect.stringContaining('shown as medium')])
  })

  test('is never rescored', () => {
    expect(scoreOf('risk_level', {}, { scoreOverrides: { risk_level: { score: 3, reason: 'x', by: 'Owner' } } })).toBe(
      0,
    )
  })
})

describe('novelty', () => {
  const none = { patterns: [], patternConfidence: 'LOW' }
  test.each([
    ['a reused pattern', {}, {}, 0],
    ['a small variation', { patterns: patterns('a.ts'), patternConfidence: 'MEDIUM' }, {}, 1],
    ['a new pattern attached to known code', none, {}, 2],
    ['a new pattern attached to nothing', none, files('create a.ts'), 3],
    ['a new pattern on an unknown service', none, { approach: 'Stream to Kafka.' }, 3],
  ])('%s', (_, found, designed, score) => expect(scoreOf('novelty', found, designed)).toBe(score))
})

describe('data migration', () => {
  test.each([
    ['none', {}, 0],
    ['a migration tool’s own code is none', files('lib/db/migrations/loader.py'), 0],
    ['a denial is none', { rolloutNotes: 'No schema change, and nothing destructive.' }, 0],
    ['additive', { rolloutNotes: 'Backfill the cache.' }, 1],
    ['a schema change with a migration', files('create db/migrate/20270101_add_age.rb'), 2],
    ['destructive', { rolloutNotes: 'The last step drops the legacy_name column.' }, 3],
    ['no way back', { rolloutNotes: 'There is no way back after this.' }, 3],
  ])('%s', (_, designed, score) => expect(scoreOf('data_migration', {}, designed)).toBe(score))

  test('a destructive one at LOW risk keeps its score, warns and suggests raising the risk', () => {
    const { total, warnings } = assessComplexity(research(), design({ rolloutNotes: 'Drop the users table.' }))
    expect(total).toBe(3)
    expect(warnings).toEqual([expect.stringContaining('consider raising the risk')])
  })
})

test.each([
  [0, 'TRIVIAL'],
  [1, 'LOW'],
  [3, 'LOW'],
  [4, 'MEDIUM'],
  [6, 'MEDIUM'],
  [7, 'HIGH'],
  [10, 'HIGH'],
  [11, 'VERY_HIGH'],
  [12, 'VERY_HIGH'],
])('a total of %i is %s', (total, level) => {
  const scoreOverrides = Object.fromEntries(
    ['scope_breadth', 'integration_surface', 'novelty', 'data_migration'].map((dimension, index) => [
      dimension,
      { score: Math.max(0, Math.min(3, total - index * 3)), reason: 'Known', by: 'Owner' },
    ]),
  )
  expect(assessComplexity(research(), design({ scoreOverrides }))).toMatchObject({ total, level })
})

test('a member’s score stands beside the suggestion', () => {
  const override = { score: 2, reason: 'New to us', by: 'Owner' }
  expect(assessComplexity(research(), design({ scoreOverrides: { novelty: override } })).dimensions[3]).toMatchObject({
    score: 2,
    suggested: 0,
    meaning: 'new pattern, known domain',
    override,
  })
})

describe('moving in-memory login state to Redis', () => {
  const found = research({ riskAreas: [area('security')] })
  const designed = design({
    approach: 'Move in-memory login state to Redis.',
    units: [
      unit(1, ['create src/lib/redis.ts']),
      unit(2, ['src/auth/session.ts', 'src/auth/middleware.ts'], { dependsOn: ['u1'] }),
    ],
  })

  test('scores 2, 2, 2, 1, 1 = 8, HIGH', () => {
    const { dimensions, total, level } = assessComplexity(found, designed)
    expect([dimensions.map(({ score }) => score), total, level]).toEqual([[2, 2, 2, 1, 1], 8, 'HIGH'])
  })

  test('does not make smart mode pause after Develop', () => {
    expect(pauseReasons({ ...makePlan(), mode: 'smart', research: found, design: designed }, 'develop')).toEqual([])
  })
})
