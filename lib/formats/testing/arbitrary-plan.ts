import fc from 'fast-check'
import { PLAN_TIERS } from '@/lib/engine/artifacts/delivery'
import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import type { Plan } from '@/lib/engine/plan/plan'
import { previewSlicing } from '@/lib/engine/tasks/preview-slicing'
import { arbitraryUnits } from '@/lib/engine/tasks/testing/arbitrary-units'
import { makePlan } from '@/lib/engine/testing/make-plan'

const PIECES = [
  ...'\n|\\`*_<>#-+:"\'[]()~=&,;\t\r \0\u00a0\u2028\ufeff\u0085•–'.split(''),
  ...[
    '\n\n',
    '\r\n',
    '\n---\n',
    '\n## Tasks\n',
    '\n## Implementation Units\n',
    '\n### Risks\n',
    '\n```',
    '~~~',
    '<!--',
    '<pre>',
    '<b>',
  ],
  ...[
    '&#10;',
    '&amp;',
    '- ',
    '1. ',
    '> ',
    '[x] ',
    '**',
    '    ',
    'U1. ',
    'U2',
    'Goal: ',
    'Test: ',
    'Phase 2',
    'None',
    'null',
    ' (Units: U1)',
  ],
  ...['word', 'Two words', 'é', '導出', '😀', '> '.repeat(60)],
]

/** Mostly what Markdown and YAML would take for their own. */
export const awkwardText = fc.oneof(
  { weight: 6, arbitrary: fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 7 }) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
)

const base = makePlan()
const text = awkwardText

export const arbitraryPlan: fc.Arbitrary<Plan> = fc
  .record({
    title: text,
    units: arbitraryUnits(
      text,
      text.map((name) => `src/${name}`),
    ),
    design: fc.record({
      approach: text,
      technicalDesign: text,
      rolloutNotes: text,
      testExamples: fc.array(
        text.map((name) => `tests/${name}.spec.ts`),
        { maxLength: 2 },
      ),
      alternatives: fc.array(fc.record({ id: fc.constant('a'), name: text, tradeOff: text }), { maxLength: 2 }),
    }),
    delivery: fc.record({ overview: text, operations: text, tierPreference: fc.constantFrom(...PLAN_TIERS) }),
    risks: fc.array(
      fc.record({ risk: text, mitigation: text, impact: fc.constantFrom(...RISK_LEVELS), count: fc.nat(2) }),
      { maxLength: 2 },
    ),
    scope: fc.record({
      problem: text,
      learnings: fc.array(
        fc.record({
          path: text,
          title: text,
          summary: text,
          domain: text,
          relevance: fc.constantFrom('HIGH', 'MEDIUM'),
        }),
        { maxLength: 1 },
      ),
      learningGaps: fc.array(fc.record({ domain: text, followUp: text }), { maxLength: 1 }),
    }),
  })
  .map(({ title, units, design, delivery, risks, scope }) => {
    const rows = risks.map(({ count, ...row }) => ({
      ...row,
      id: 'r',
      unitIds: units.slice(0, count).map(({ id }) => id),
    }))
    const plan = {
      ...base,
      title,
      scope: { ...base.scope, ...scope },
      design: { ...base.design, ...design, units },
      delivery: { ...delivery, risks: rows },
    }
    const sliced = previewSlicing(plan)
    return { ...plan, design: { ...plan.design, units: sliced.units }, tasks: sliced.tasks }
  })
