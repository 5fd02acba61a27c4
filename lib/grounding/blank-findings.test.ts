import { expect, test } from 'vitest'
import { blankFindings } from './blank-findings'

test('the tier that the Check page runs promises no later step, since that page makes no plan', () => {
  expect(blankFindings('mini', null, 'Stopped.').sources.at(-1)).toMatchObject({
    source: 'web',
    reason: 'This check reads only the repository and its history.',
  })
})
