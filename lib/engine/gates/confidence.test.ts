import fc from 'fast-check'
import { expect, test } from 'vitest'
import { blankFindings } from '@/lib/grounding/blank-findings'
import { judge } from './confidence'
import type { Claim, Findings } from './evidence'

type Count = number | 'failed' | 'skipped'
const ORDER = ['LOW', 'MEDIUM', 'HIGH']
const NEW_GROUND = { attachPoints: [{ path: 'src/routes.ts', kind: 'routes' as const }] }
const claim = (status: Claim['status']) => ({ status }) as Claim

function judged(counts: Count[], more: Partial<Findings> = {}, timing = {}) {
  const findings = blankFindings('full', 'c'.repeat(40), 'It broke.')
  const sources = findings.sources.map((source, index) => {
    const count = counts[index] ?? 'skipped'
    return typeof count === 'number'
      ? { ...source, status: 'used' as const, matches: count }
      : { ...source, status: count }
  })
  const onTime = { tier: 'full' as const, durationMs: 20, softMs: 45_000, hardMs: 60_000, timedOut: false }
  return judge({ ...findings, sources, ...more }, { ...onTime, ...timing })
}

test.each<[Count[], string]>([
  [[3], 'HIGH'],
  [[0, 3], 'HIGH'],
  [[2, 2, 9], 'MEDIUM'],
  [[1], 'MEDIUM'],
  [[0, 0, 50], 'MEDIUM'],
  [[0, 0, 0], 'LOW'],
  [['failed'], 'LOW'],
])('matches of %j are %s', (counts, confidence) => {
  expect(judged(counts).verdict.confidence).toBe(confidence)
})

test('from 100 on, the count reads 100+', () => {
  expect(judged([100, 99]).reasons[0].text).toBe('Found 100+ relevant files, 99 relevant commits.')
})

test.each([
  ['a failed source', judged([5, 0, 'failed']), 'The web search failed.'],
  ['the soft limit', judged([5], {}, { durationMs: 45_001 }), 'The check was slow: it took over 45 s.'],
  ['the hard limit', judged([5], {}, { timedOut: true }), 'stopped at its limit of 60 s'],
])('%s caps HIGH at MEDIUM, degraded, and says so', (_, { verdict, reasons }, text) => {
  expect(verdict).toMatchObject({ confidence: 'MEDIUM', degraded: true })
  expect(reasons[1]).toEqual({ kind: 'cap', confidence: 'MEDIUM', text: expect.stringContaining(text) })
})

test('a refuted claim is LOW whatever matched; a fulfilled one costs nothing', () => {
  expect(judged([9, 9], { claims: [claim('holds'), claim('refuted')] }).verdict).toMatchObject({
    confidence: 'LOW',
    refutedClaims: 1,
  })
  expect(judged([9], { claims: [claim('fulfilled')] }).verdict).toMatchObject({ confidence: 'HIGH', refutedClaims: 0 })
})

test('a design with no paths is LOW', () => {
  expect(judged([9], { claims: [] }).verdict.confidence).toBe('LOW')
  expect(judged([0], { claims: [], newGround: { attachPoints: [] } }).verdict).toMatchObject({
    confidence: 'LOW',
    newGround: false,
  })
})

test('new ground is MEDIUM, unless something is refuted', () => {
  expect(judged([0], { newGround: NEW_GROUND, claims: [claim('holds')] }).verdict).toMatchObject({
    confidence: 'MEDIUM',
    newGround: true,
  })
  const refuted = judged([0], { newGround: NEW_GROUND, claims: [claim('refuted')] })
  expect(refuted).toMatchObject({ newGround: null, verdict: { confidence: 'LOW', newGround: false } })
})

test('it says when only the web found anything, which a place to attach disproves', () => {
  expect(judged([0, 0, 2]).verdict.onlyWebMatched).toBe(true)
  expect(judged([0, 1, 2]).verdict.onlyWebMatched).toBe(false)
  expect(judged([0, 0, 2], { newGround: NEW_GROUND }).verdict.onlyWebMatched).toBe(false)
})

test('it says when every source that was tried failed', () => {
  expect(judged(['failed', 'failed', 'skipped']).verdict.allSourcesFailed).toBe(true)
  expect(judged([0, 'failed']).verdict.allSourcesFailed).toBe(false)
})

test('a cap never raises the confidence', () => {
  const count = fc.oneof(fc.nat(5), fc.constantFrom<Count>('failed', 'skipped'))
  fc.assert(
    fc.property(fc.tuple(count, count, count), fc.nat(70_000), fc.boolean(), (counts, durationMs, timedOut) => {
      const uncapped = judged(counts.map((each) => (each === 'failed' ? 'skipped' : each))).verdict.confidence
      const capped = judged(counts, {}, { durationMs, timedOut }).verdict.confidence
      expect(ORDER.indexOf(capped)).toBeLessThanOrEqual(ORDER.indexOf(uncapped))
    }),
    { seed: 1 },
  )
})
