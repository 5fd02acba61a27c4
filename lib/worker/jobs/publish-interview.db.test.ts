import { expect } from 'vitest'
import { approve, reject, seen, withAdvice } from '@/lib/engine/engineering/testing/proposal'
import { carryOn, newSurvey, reply, say } from '@/lib/engine/interview/testing/survey'
import { BRANCH, KEY, makePublishing } from '@/lib/server/publishing/testing/publishing'
import { test } from '@/lib/server/testing/database'

const FOLDER = `docs/plans/.interview/${KEY}`
const SCOPE = `docs/plans/.scope/${KEY}-scope.md`

test('the interview’s six files are published, a fetch changes nothing, and a later decision is published too', async ({
  db,
}) => {
  const switched = reply(say(carryOn(newSurvey(), 'backend'), 'No idea | sorry\n---'), '1')
  const plan = reject(approve(withAdvice(switched), 1), 3, 'Too vague.')
  const { origin, publish, fetch, show, view, command, current } = await makePublishing(db, {}, plan)
  expect((await publish()).failure).toBeNull()

  expect((await origin.git('ls-tree', '--name-only', `${BRANCH}:${FOLDER}`)).split('\n')).toEqual([
    'DIAGNOSIS.md',
    'ENGINEERING-PROPOSAL.md',
    'RECOMMENDATION.md',
    'survey-state.md',
    'survey.json',
    'surveyor-context.md',
  ])
  expect(JSON.parse(await show(`${FOLDER}/survey.json`)).cliff_signals).toMatchObject([
    { phase: 'backend', user_response: 'No idea | sorry\n---', mode_switch_offered: true, user_accepted: true },
  ])
  expect(await show(`${FOLDER}/ENGINEERING-PROPOSAL.md`)).toContain('Too vague.')
  expect((await show(SCOPE)).match(/DEC-\d+/g)).toEqual(['DEC-001'])

  expect((await fetch()).scope).toEqual(plan.scope)
  expect(await view()).toMatchObject({ unpublished: [], edits: [] })

  await command({ type: 'approveDecision', ...seen(await current(), 2) })
  expect((await view()).unpublished).toContain(`${FOLDER}/ENGINEERING-PROPOSAL.md`)
  await publish()
  expect((await show(SCOPE)).match(/DEC-\d+/g)).toEqual(['DEC-001', 'DEC-002'])
})
