import { describe, expect, test } from 'vitest'
import { refinementsOf } from '@/lib/engine/assessment/external-research'
import { area } from '@/lib/engine/assessment/testing/artifacts'
import { LEARNING } from '@/lib/engine/discover/testing/scopes'
import { after, afterReport, afterRun, COMMIT, makeArtifacts, makePlan } from '@/lib/engine/testing/make-plan'
import { learningPath } from './saved-learning'

describe('external research', () => {
  function drafted(canSearch: boolean, patternCount: number) {
    const waiting = afterRun(after(makePlan('discover'), { type: 'advance', from: 'discover' }))
    const { research } = makeArtifacts()
    const riskAreas = [area('security', { topic: 'rate limiting' })]
    const artifact = { ...research, riskAreas, patterns: research.patterns.slice(0, patternCount) }
    const { jobId } = waiting.drafting.research
    return afterReport(waiting, {
      type: 'drafted',
      jobId,
      commit: COMMIT,
      canSearch,
      draft: { kind: 'research', artifact },
    })
  }

  test('runs by itself only when it is recommended and a provider is set', () => {
    expect(drafted(true, 2).research.searches).toMatchObject([{ query: 'rate limiting patterns 2027', results: null }])
    expect(drafted(false, 2).research.searches).toBeUndefined()
    expect(drafted(true, 3).research.searches).toBeUndefined()
  })

  test('a newer search takes the place of an older one, whose answer is then discarded', () => {
    const plan = drafted(true, 2)
    const newer = after(plan, { type: 'searchWeb', area: 'security', query: 'token bucket' })
    const late = { type: 'searched', searchId: plan.research.searches[0].id, outcome: { results: [] } } as const
    expect(afterReport(newer, late).research.searches).toMatchObject([{ query: 'token bucket', results: null }])
  })

  test('offers to narrow, broaden, add the year and compare', () => {
    const offered = refinementsOf('Stripe integration Django', { area: 'payments', topic: 'Stripe' }, 2027)
    expect(offered.map(({ query }) => query)).toEqual([
      'Stripe integration Django best practices',
      'Stripe integration Django production',
      'Stripe integration',
      'Stripe integration Django 2027',
      'Stripe vs alternatives comparison 2027',
    ])
  })

  test('offers no refinement that the query already has', () => {
    const offered = refinementsOf('Redis Production 2027', { area: 'infrastructure', topic: 'Redis' }, 2027)
    expect(offered.map(({ name }) => name)).toEqual(['Narrow to best practices', 'Broaden', 'Compare side by side'])
  })
})

describe('saved learnings', () => {
  const save = (plan, changes = {}) => after(plan, { type: 'saveLearning', learning: { ...LEARNING, ...changes } })

  test('each has a file of its own, whatever its title', () => {
    const plan = ['../Flush it', '缓存', '队列'].reduce((each, title) => save(each, { title }), makePlan('define'))
    expect(plan.savedLearnings.map(learningPath)).toEqual([
      'docs/learn/gotcha/flush-it-2027-01-04-001.md',
      'docs/learn/gotcha/learning-2027-01-04-001.md',
      'docs/learn/gotcha/learning-2027-01-04-001-2.md',
    ])
  })

  test('one with no domain, or a title that is taken, is refused', () => {
    expect(() => save(makePlan('define'), { domain: ' ' })).toThrow('A domain cannot be blank')
    expect(() => save(save(makePlan('define')))).toThrow('already saved')
  })

  test('one can be removed', () => {
    const plan = save(makePlan('define'))
    expect(after(plan, { type: 'removeLearning', learningId: plan.savedLearnings[0].id }).savedLearnings).toEqual([])
  })
})
