import { expect, test } from 'vitest'
import { FailedAnswer } from '@/bench/cluster/server-action'
import { Refused } from '@/lib/engine/refusal'
import { untilAnswered } from './client'

test('each try that is repeated is counted, a 500 apart from the rest, and a refusal is not repeated', async () => {
  const failures = [
    new FailedAnswer('A read', 500),
    new Refused({ code: 'internal', message: 'Went wrong' }),
    new FailedAnswer('A read', 503),
    new Error('Connection refused'),
    new Refused({ code: 'unavailable', message: 'No database' }),
    new Refused({ code: 'conflict', message: 'Definite' }),
  ]
  const retries = { retried500s: 0, otherRetries: 0 }
  await expect(untilAnswered({ urls: [''], retries }, () => Promise.reject(failures.shift()))).rejects.toThrow(
    'Definite',
  )
  expect(retries).toEqual({ retried500s: 2, otherRetries: 3 })
})
