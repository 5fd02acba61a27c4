import { expect, test } from 'vitest'
import { toldTo } from './told-to'

test.for([
  ['question', 'Ben', 'asked Ann a question', 'Ben asked you a question'],
  ['question', 'Ann', 'asked Ann Lee a question', 'You asked Ann Lee a question'],
  ['assignment', 'Ben', 'assigned T01 to Ann: Write to Ann: twice', 'Ben assigned T01 to you: Write to Ann: twice'],
  ['assignment', 'Ann', 'assigned T01 to Ben: Write to Ann: twice', 'You assigned T01 to Ben: Write to Ann: twice'],
  ['lapsed-justification', 'Ben', 'rejected Ann’s override', 'Ben rejected your override'],
  ['sign-off', 'Ann', 'needs a sign-off', 'You need a sign-off'],
  ['sign-off', 'Ben', 'needs a sign-off', 'Ben needs a sign-off'],
  ['proposed-work', 'Codex (Ann’s token)', 'proposed: tell Ann', 'Codex (your token) proposed: tell Ann'],
  ['handed-back', 'Groundplan', 'freed T01 of Codex (Ann’s token)', 'Groundplan freed T01 of Codex (your token)'],
] as const)('Ann reads a %s item by %s, “%s”, as “%s”', ([kind, by, summary, expected]) => {
  const told = toldTo('Ann', { kind, by, summary })
  expect(`${told.by} ${told.summary}`).toBe(expected)
})
