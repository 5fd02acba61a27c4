import { expect, test } from '@playwright/test'
import { runFaults } from '@/bench/faults/run'

test('one fault of each kind loses nothing, doubles nothing, opens no gate and strands no job', async () => {
  test.slow()
  const lines: string[] = []
  const figures = await runFaults({ faults: 5, commands: 100, seed: 'short' }, (line) => lines.push(line))
  expect(figures, lines.join('\n')).toMatchObject({ faults: 5, lost: 0, duplicated: 0, gateBypasses: 0, stuckJobs: 0 })
})
