import { expect, test, vi } from 'vitest'
import { startChild } from '@/lib/cli/child'
import { readIfPresent } from '@/lib/cli/files'
import { processIdentity } from '@/lib/cli/process-lock'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { startService } from './service'

test('a process that keeps failing is given up on', async () => {
  const folder = temporaryFolder({ 'fail.mjs': 'process.exit(3)' })
  const start = vi.fn(() => startChild([`${folder}/fail.mjs`], {}))
  const error = await new Promise<Error>((onGiveUp) => startService({ name: 'worker', start, graceMs: 0, onGiveUp }))
  expect(error.message).toContain('The worker stopped (exit code 3) 5 times in a minute.')
  expect(start).toHaveBeenCalledTimes(5)
})

test('stopping ends a process that ignores the request, and its own children, for good', async () => {
  const folder = temporaryFolder({
    'stubborn.mjs': `
      import { spawn } from 'node:child_process'
      import { writeFileSync } from 'node:fs'
      process.on('SIGTERM', () => {})
      setInterval(() => {}, 1000)
      writeFileSync(process.argv[2], process.pid + ' ' + spawn('sleep', ['600']).pid)`,
  })
  const start = vi.fn(() => startChild([`${folder}/stubborn.mjs`, `${folder}/pids`], {}))
  const service = startService({ name: 'worker', start, graceMs: 50, onGiveUp: () => {} })
  const pids = (await vi.waitUntil(() => readIfPresent(`${folder}/pids`), 30_000)).split(' ').map(Number)
  expect(pids.filter(processIdentity)).toHaveLength(2)
  await service.stop()
  await expect.poll(() => pids.filter(processIdentity), { timeout: 10_000 }).toEqual([])
  expect(start).toHaveBeenCalledOnce()
})

test('a process that is asked to stop keeps its own children while it finishes', async () => {
  const folder = temporaryFolder({
    'finishing.mjs': `
      import { spawn } from 'node:child_process'
      import { writeFileSync } from 'node:fs'
      const helper = spawn('cat').on('exit', (code, signal) => {
        writeFileSync(process.argv[2], String(signal ?? code))
        process.exit()
      })
      process.on('SIGTERM', () => helper.stdin.end())
      writeFileSync(process.argv[2], 'working')`,
  })
  const child = startChild([`${folder}/finishing.mjs`, `${folder}/state`], {})
  await vi.waitUntil(() => readIfPresent(`${folder}/state`), 30_000)
  await child.stop(30_000)
  expect(readIfPresent(`${folder}/state`)).toBe('0')
})
