import { expect, test } from 'vitest'
import { faultOf, type Row } from './probe'

const sound = { size: 'just past', refused: true, namesLimit: true, error: null, ratio: 2, peakMB: 600 } as Row

test.each([
  [{}, null],
  [{ size: 'at', refused: false, ratio: 900 }, null],
  [{ size: 'at', message: 'No.' }, 'was refused: No.'],
  [{ refused: false }, 'was accepted'],
  [{ namesLimit: false, message: 'No.' }, 'does not name the limit: No.'],
  [{ ratio: 51 }, 'took 51 times as long as an ordinary command'],
  [{ peakMB: 1001 }, 'went over the memory cap'],
  [{ error: 'Status 500' }, 'failed: Status 500'],
])('a result with %j is judged', (changes, fault) => {
  expect(faultOf({ ...sound, ...changes } as Row)).toBe(fault)
})
