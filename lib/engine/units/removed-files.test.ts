import { expect, it } from 'vitest'
import { afterDismissals, type DesignReview } from '@/lib/engine/gates/review'
import type { Plan } from '@/lib/engine/plan/plan'
import { files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { after, afterDraft, afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { patchOfStep, reversed } from './patch'

const PATH = 'src/export/step1.ts'
const about = { unitId: 'u1', unitLabel: 'U1', path: PATH, intent: 'modify' } as const
const review: DesignReview = {
  fit: 'good',
  summary: '',
  files: [],
  omissions: [{ ...about, reason: '', isLikely: true }],
  contradictions: [
    {
      kind: 'still-imported',
      unitId: 'u1',
      subject: 'src/old.ts',
      message: '',
      fix: { label: 'Add 1 importer', remove: null, add: files(PATH) },
    },
  ],
}
const isOffered = (plan: Plan) => afterDismissals(review, plan.design.dismissedFindings).omissions.length > 0
const plan = makePlan('develop')
const removed = afterEdit(plan, 'unit.u1.files', [])

it('no finding offers a file that was removed, in any way', () => {
  for (const each of [
    removed,
    after(plan, { type: 'removeUnit', unitId: 'u1' }),
    after(plan, { type: 'mendFiles', unitId: 'u1', remove: about, add: [] }),
    afterEdit(plan, 'unit.u1.files', files('src/other.ts')),
  ])
    expect(afterDismissals(review, each.design.dismissedFindings)).toMatchObject({
      omissions: [],
      contradictions: [{ fix: null }],
    })
})

it('a new draft leaves it out', () => {
  const drafted = afterDraft(after(removed, { type: 'draftAgain', kind: 'design' }))
  const { design } = after(drafted, { type: 'settleProposal', kind: 'design', accept: true })
  expect(design.units.map((unit) => unit.files)).toEqual([[], files('src/export/step2.ts')])
})

it('putting it back forgets the removal, and undoing an addition is no removal', () => {
  const back = afterEdit(removed, 'unit.u1.files', files(PATH))
  expect(isOffered(back)).toBe(true)
  expect(isOffered(after(back, { type: 'undo', patch: reversed(patchOfStep(removed, back)), step: 'it' }))).toBe(true)
})
