import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { detectCliff } from './detect-cliff'

/** Model-labelled answers, one a line. Earlier answers come first, each followed by ` || `. */
const answersIn = (name) =>
  readFileSync(new URL(`testing/${name}.txt`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
const CLIFFS = answersIn('cliffs')
const NEAR_MISSES = answersIn('near-misses')
const detect = (line) => detectCliff(line.split(' || ').at(-1), line.split(' || ').slice(0, -1))

test('of the model-labelled answers, at least 95% of cliffs are found and at most 2% of the others are flagged', () => {
  const missed = CLIFFS.filter((answer) => !detect(answer))
  const flagged = NEAR_MISSES.filter((answer) => detect(answer))
  expect(Math.min(CLIFFS.length, NEAR_MISSES.length)).toBeGreaterThanOrEqual(75)
  expect(missed.length / CLIFFS.length, missed.join('\n')).toBeLessThanOrEqual(0.05)
  expect(flagged.length / NEAR_MISSES.length, flagged.join('\n')).toBeLessThanOrEqual(0.02)
})

const PHRASES = [
  "i don't know",
  'i dont know',
  'no idea',
  "i'm not sure",
  "i'm not technical enough",
  'whatever you think',
  'whatever you think is best',
  'you decide',
  'take it from here',
  "i'll defer to you",
  "that's beyond my expertise",
  'beyond my expertise',
  'not my area',
  'out of my depth',
  'idk',
  'no clue',
  'up to you',
  'i am not sure',
]

test.for(PHRASES)('“%s” is enough, whatever its case, apostrophes and spaces, unless it is quoted', (phrase) => {
  const typed = `  Well,  ${phrase.toUpperCase().replaceAll("'", '’').replaceAll(' ', '\u00a0 ')}.`
  expect(detectCliff(phrase)).toEqual({ signal: phrase, confidence: 'HIGH' })
  expect(detectCliff(typed)).toEqual({ signal: phrase, confidence: 'HIGH' })
  for (const quoted of [`"${phrase}"`, `“${phrase}”`, `'${phrase}'`, `‘${phrase}’`, `\`${phrase}\``]) {
    expect(detectCliff(`Put ${quoted} under the title`)).toBeNull()
  }
})

test('the longest signal is reported', () => {
  expect(detectCliff('No idea. Whatever you think is best')?.signal).toBe('whatever you think is best')
})

test('an explicit signal outranks hedges', () => {
  expect(detectCliff('Um, maybe, no idea')).toEqual({ signal: 'no idea', confidence: 'HIGH' })
})

test('one hedge is no cliff, and two are one of medium confidence', () => {
  expect(detectCliff('Maybe email')).toBeNull()
  expect(detectCliff('Hmm, maybe email')).toEqual({ signal: 'hmm, maybe', confidence: 'MEDIUM' })
})

test('hedges add up over this answer and the three before it', () => {
  expect(detectCliff('Maybe email', ['I guess staff', 'Orders', 'Prices'])?.confidence).toBe('MEDIUM')
  expect(detectCliff('Maybe email', ['I guess staff', 'Orders', 'Prices', 'Stock'])).toBeNull()
})

test('a firm answer is no cliff, whatever came before it', () => {
  expect(detectCliff('Email', ['Maybe staff', 'I guess so', 'No idea'])).toBeNull()
})

test('one stretch of text counts once', () => {
  expect(detectCliff('We can decide later')).toBeNull()
  expect(detectCliff('Email or whatever works')).toBeNull()
})

test('a phrase that is talked about is no signal, even without quotation marks', () => {
  expect(detectCliff('It cuts every um or erm out of a recording')).toBeNull()
  expect(detectCliff('No idea is one of four stickers')).toBeNull()
  expect(detectCliff('Um, and, uh, email')?.confidence).toBe('MEDIUM')
})

test('hedges are whole words', () => {
  expect(detectCliff('A document, an album and a summary for Maybelline', ['The forum is human'])).toBeNull()
})

test('any text gets an answer, and an admission in a sentence of its own is found after it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      expect(detectCliff(`${text.replace(/["“„«`'‘’>]/g, '')}.\nI don't know.`)?.confidence).toBe('HIGH')
    }),
    { seed: 5, numRuns: 200 },
  )
})
