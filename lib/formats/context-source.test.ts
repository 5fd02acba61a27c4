import { expect, test } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { inputMarkdown } from './artifact-markdown'
import { checkForm } from './read-artifacts/check-artifacts'

const faultsWith = (source) => checkForm('input', inputMarkdown(makePlan()).replace('user-prompt', source))

test.each([
  ['typed', {}, /source: user-prompt(?![^]*Context Source)/],
  ['imported', { origin: { format: 'kiro', name: 'tasks.md' } }, /source: document[^]*Imported from tasks\.md/],
  [
    'typed and resumes a plan',
    { relatedChoices: [{ action: 'resume', file: 'docs/plans/old.md' }] },
    /source: hybrid[^]*## Context Source\n\nThe request, and the earlier plan docs\/plans\/old\.md/,
  ],
])('the file of a request that is %s names its source', (_, fields, text) => {
  const file = inputMarkdown({ ...makePlan(), ...fields })
  expect(file).toMatch(text)
  expect(checkForm('input', file)).toEqual([])
})

test.each([
  ['User Prompt', 'user-prompt'],
  ['saved_prompt', 'saved-prompt'],
  ['GitHub issue', 'document'],
  ['earlier plan', 'previous-plan'],
  ['prompt and spec', 'hybrid'],
])('the unknown context source “%s” is inferred as %s', (written, source) => {
  expect(faultsWith(written)).toMatchObject([
    { kind: 'user-input', outcome: 'recovered', recovery: `It counts as ${source}.` },
  ])
})

test('a context source that is unclear is asked for, with the valid ones', () => {
  expect(faultsWith('other')).toMatchObject([
    { kind: 'user-input', outcome: 'terminated', trigger: expect.stringContaining('saved-prompt, document') },
  ])
})
