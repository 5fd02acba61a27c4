import { execFileSync } from 'node:child_process'
import { statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from './testing/temporary-folder'

test('compiled code is kept once, and is not used for a changed script or when it is damaged', () => {
  const file = join(temporaryFolder({ 'a.cjs': 'module.exports = 1' }), 'a.cjs')
  const program = `import { loadScript } from '@/lib/cli/load-script'; process.stdout.write(String(loadScript(process.argv[1])))`
  const run = () =>
    execFileSync(process.execPath, ['--import', 'tsx', '--input-type', 'module', '-e', program, file]).toString()
  expect(run()).toBe('1')
  const { ino } = statSync(`${file}.cache`)
  expect([run(), statSync(`${file}.cache`).ino]).toEqual(['1', ino])
  writeFileSync(file, 'module.exports = 2')
  expect(run()).toBe('2')
  writeFileSync(`${file}.cache`, 'cut')
  expect(run()).toBe('2')
})
