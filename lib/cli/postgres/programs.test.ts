import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { findPrograms } from './programs'

// Versions that no machine has, so that the real PostgreSQL never answers in place of these.
const programs = (folder: string, major: number) => ({
  [`${folder}/initdb`]: '#!/bin/sh\n',
  [`${folder}/postgres`]: `#!/bin/sh\necho "postgres (PostgreSQL) ${major}.2"\n`,
})

function machine(files: Record<string, string>) {
  const root = temporaryFolder(files)
  const said: string[] = []
  const find = (major: number | undefined, variables = {}) =>
    findPrograms({
      account: {},
      major,
      say: (line) => said.push(line),
      variables: { PATH: `${root}/a:${root}/b`, GROUNDPLAN_POSTGRES_CACHE: `${root}/cache`, ROOT: root, ...variables },
    })
  return { root, said, find }
}

test('the setting comes before the PATH', async () => {
  const { root, find } = machine({ ...programs('a', 90), ...programs('chosen', 91) })
  expect(await find(undefined)).toEqual({ folder: `${root}/a`, major: 90 })
  expect((await find(undefined, { GROUNDPLAN_POSTGRES_BIN: `${root}/chosen` })).major).toBe(91)
})

test('a setting that does not fit is refused, not passed over', async () => {
  const { root, find } = machine({ ...programs('a', 90), ...programs('chosen', 91) })
  await expect(find(90, { GROUNDPLAN_POSTGRES_BIN: `${root}/chosen` })).rejects.toThrow(
    /holds PostgreSQL 91.*PostgreSQL 90, which made the database/,
  )
  await expect(find(90, { GROUNDPLAN_POSTGRES_BIN: root })).rejects.toThrow('no "postgres" and "initdb"')
})

test('a new cluster passes over a version that is too old, and an existing one gets its own', async () => {
  const { find } = machine({ ...programs('a', 9), ...programs('b', 91) })
  expect((await find(undefined)).major).toBe(91)
  expect((await find(9)).major).toBe(9)
})

test('pg_config is asked', async () => {
  const { root, find } = machine({ 'a/pg_config': '#!/bin/sh\necho "$ROOT/hidden"\n', ...programs('hidden', 90) })
  expect((await find(90)).folder).toBe(`${root}/hidden`)
})

test('a version that cannot be had is named, and nothing is installed', async () => {
  const { root, find } = machine(programs('a', 91))
  await expect(find(90)).rejects.toThrow(
    'made by PostgreSQL 90, and no other version can open it. Your data was not touched.',
  )
  expect(existsSync(path.join(root, 'cache'))).toBe(false)
})

test('conda-forge supplies a missing version, once', async () => {
  const { root, said, find } = machine({
    ...programs('package/bin', 90),
    'a/mamba': `#!/bin/sh
      [ "$1" = create ] || exit 0
      echo "$@" >> "$ROOT/calls"
      while [ "$1" != -p ]; do shift; done
      /bin/cp -R "$ROOT/package" "$2"`,
  })
  expect(await find(90)).toEqual({ folder: `${root}/cache/conda-forge-90/bin`, major: 90 })
  await find(90)
  expect(readFileSync(`${root}/calls`, 'utf8')).toMatch(
    /^create .*--override-channels -c conda-forge .* postgresql=90\n$/,
  )
  expect(said).toEqual([expect.stringContaining('from conda-forge with mamba')])
})
