import { expect, test } from 'vitest'
import { stemsOf, termsOfWord } from './index-terms'

test.each([
  ['parseHTTPHeaders', ['parse', 'http', 'headers']],
  ['MAX_RETRY_COUNT', ['max', 'retry', 'count']],
  ['listURLs', ['list', 'urls']],
  ['sha256Digest', ['sha256', 'digest']],
  ['размерСчёта', ['размер', 'счёта']],
  ['导出PDF文件', ['导出', 'pdf', '文件']],
])('splits %s', (word, pieces) => {
  expect(termsOfWord(word).pieces).toEqual(pieces)
})

test.each([
  ['rate_limit', 'RateLimits'],
  ['reverseproxy', 'ReverseProxy'],
  ['exporting', 'exports'],
  ['café', 'cafe\u0301'],
  ['пользователя', 'пользователями'],
  ['оплата', 'оплаты'],
  ['ＰＤＦ', 'pdf'],
])('%s is found by %s', (first, second) => {
  expect(stemsOf(second).at(-1)).toBe(stemsOf(first).at(-1))
})

test('leaves out stop words, single letters and long numbers', () => {
  expect(stemsOf('the 404 of a page x 1700000000')).toEqual(['404', 'page'])
})
