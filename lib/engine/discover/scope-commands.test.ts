import { describe, expect, test } from 'vitest'
import { pauseReasons } from '@/lib/engine/plan/pause-reasons'
import { after, afterDraft, afterRun, makeArtifacts } from '@/lib/engine/testing/make-plan'
import { REQUIREMENTS, withScope } from './testing/scopes'

const leave = (plan) => afterRun(after(plan, { type: 'advance', from: 'discover' }))

describe('a request that is not about software', () => {
  const offsite = (changes = {}) => ({ ...withScope({ domain: 'non-software' }), ...changes })

  test.each([{ mode: 'detailed' }, { mode: 'smart' }, { mode: 'autopilot' }, { pace: 'speed' }])(
    'stops a plan with %j',
    (changes) => {
      expect(leave(offsite(changes)).checkpoint.reasons).toEqual([expect.stringContaining('software')])
    },
  )

  test('does not stop once someone has chosen generic guidance', () => {
    expect(leave(after(offsite(), { type: 'answerDomain', answer: 'go-on' })).phase).toBe('define')
  })

  test('goes on when the choice is made at the pause', () => {
    expect(after(leave(offsite()), { type: 'answerDomain', answer: 'go-on' }).phase).toBe('define')
  })

  test('goes on as software when someone says that it is', () => {
    const corrected = after(leave(offsite()), { type: 'answerDomain', answer: 'is-software' })
    expect(corrected).toMatchObject({ phase: 'define', scope: { domain: 'software' } })
  })

  test('is not asked about again after a revisit', () => {
    const onward = afterDraft(after(leave(offsite()), { type: 'advance', from: 'discover' }))
    expect(leave(after(onward, { type: 'revisit', phase: 'discover' })).phase).toBe('define')
  })
})

describe('conflicting requirements', () => {
  const paths = REQUIREMENTS.map(({ path }) => path) as [string, string]
  const flag = (pair = paths) =>
    after(withScope({ requirements: REQUIREMENTS }), { type: 'flagConflict', paths: pair, reason: '30 or 7 days' })
  const settle = (plan) => after(plan, { type: 'settleConflict', paths: [paths[1], paths[0]], decision: '7 days' })

  test('a pair that a member flags pauses smart, but not autopilot', () => {
    expect(flag().scope.conflicts).toEqual([{ paths, reason: '30 or 7 days', flaggedBy: 'Creator', settled: null }])
    expect(leave(flag()).checkpoint.reasons).toEqual(['Some requirements contradict each other.'])
    expect(leave({ ...flag(), mode: 'autopilot' }).phase).toBe('define')
  })

  test('a settled pair no longer pauses, and is settled once', () => {
    expect(pauseReasons(settle(flag()), 'discover')).toEqual([])
    expect(() => settle(settle(flag()))).toThrow('already settled')
  })

  test('only two different requirements of the Scope can be flagged', () => {
    expect(() => flag([paths[0], paths[0]])).toThrow('two different')
    expect(() => flag([paths[0], 'docs/other.md'])).toThrow('docs/other.md is not among')
  })

  test('a new draft keeps what people said of a pair that it still has', () => {
    const redrafted = (requirements) => {
      const conflicts = requirements.length > 1 ? [{ paths, reason: 'Found', flaggedBy: null, settled: null }] : []
      const asked = after(settle(flag()), { type: 'draftAgain', kind: 'scope' })
      const proposed = afterDraft(asked, { scope: { ...makeArtifacts().scope, requirements, conflicts } })
      return after(proposed, { type: 'settleProposal', kind: 'scope', accept: true }).scope.conflicts
    }
    expect(redrafted(REQUIREMENTS)).toMatchObject([{ settled: { decision: '7 days' } }])
    expect(redrafted([REQUIREMENTS[0]])).toEqual([])
  })
})
