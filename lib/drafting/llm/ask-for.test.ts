import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Refused } from '@/lib/engine/refusal'
import { ANSWER_SCHEMAS } from './answers'
import { readAnswer } from './ask-for'

const read = (text: string) => readAnswer(ANSWER_SCHEMAS.questions, text).questions
const answerOf = (question: string) => JSON.stringify({ questions: [{ question, why: null }] })

test.each([
  (json) => json,
  (json) => `\`\`\`json\n${json}\n\`\`\``,
  (json) => `Sure {as asked}! An open { too:\n${json}\nAnything else? {}`,
  (json) => `<think>Perhaps ${answerOf('A first try?')}</think>\n${json}`,
])('the answer is found whatever surrounds it and whatever it holds (%#)', (wrap) => {
  const awkward = fc.string({ unit: fc.constantFrom('{', '}', '"', '\\', '```', '</think>', 'a') })
  fc.assert(
    fc.property(awkward, (text) => {
      expect(read(wrap(answerOf(`Why ${text}`)))).toEqual([{ question: `Why ${text}`, why: '', citations: [] }])
    }),
    { seed: 7 },
  )
})

test.each([
  ['I cannot help.', 'not in the form asked for.'],
  ['{"questions": [{"question": "Cut', 'not in the form asked for.'],
  ['{"approved": true}', '(at questions)'],
  [answerOf('x'.repeat(1_001)), '(at questions.0.question)'],
  [answerOf(' '), '(at questions.0.question)'],
  ['{'.repeat(400_000), 'not in the form asked for.'],
  [answerOf('x'.repeat(500_000)), 'over 500 kB'],
])('a malformed answer is refused (%#)', (text, words) => {
  expect(() => read(text)).toThrow(Refused)
  expect(() => read(text)).toThrow(words)
})
