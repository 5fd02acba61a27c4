import { expect, test } from 'vitest'
import { approve, reject, seen, withProposal } from '@/lib/engine/engineering/testing/proposal'
import { newSurvey, reply, say } from '@/lib/engine/interview/testing/survey'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { planFiles } from '@/lib/formats/plan-files'
import { parse } from 'yaml'

const file = (plan, ending) => planFiles(plan).find(({ path }) => path.endsWith(ending))?.content
const FOLDER = 'docs/plans/.interview/2027-01-04-001'
const NAMES = ['surveyor-context.md', 'DIAGNOSIS.md', 'RECOMMENDATION.md', 'ENGINEERING-PROPOSAL.md']

test('a plan has engineering mode’s four files only once it has been there', () => {
  const present = (plan) => NAMES.filter((name) => file(plan, `${FOLDER}/${name}`))
  expect(present(makePlan())).toEqual([])
  expect(present(withProposal())).toEqual(NAMES)
})

test('the hand-off’s frontmatter holds the triggering answer, whatever was typed', () => {
  const answer = 'I don\'t know: "really"\n---\n# help'
  const text = file(reply(say(newSurvey(), answer), '1'), 'surveyor-context.md')
  expect(parse(text.split(/^---$/m)[1])).toEqual({
    generated: expect.any(String),
    phase_at_switch: 'pitch',
    cliff_trigger: answer,
  })
  expect(text.match(/^#+ /gm)).toHaveLength(7)
})

test('only approved decisions are in the Scope and the Design, also when approved after the Design was drafted', () => {
  const plan = reject(approve(withProposal(makePlan('develop')), 1), 2, 'Too dear.')
  for (const artifact of ['-scope.md', '-design.md']) {
    expect(file(plan, artifact).match(/DEC-\d+/g)).toEqual(['DEC-001'])
    expect(file(withProposal(makePlan('develop')), artifact)).not.toContain('Approved Decisions')
  }
  expect(file(plan, 'PROPOSAL.md')).toMatch(
    /approved by Creator[^]*rejected by Creator[^]*Too dear\.[^]*awaiting approval/,
  )
})

test('an edited decision cannot add a heading to the Design', () => {
  const proposed = withProposal(makePlan('develop'))
  const words = { choice: 'Files\n\n## Approach', reason: 'So.', consequences: '' }
  const plan = approve(after(proposed, { type: 'editDecision', ...seen(proposed, 1), ...words }), 1)
  expect(file(plan, '-design.md').match(/^## Approach/gm)).toHaveLength(1)
})
