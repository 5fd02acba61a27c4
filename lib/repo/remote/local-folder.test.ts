import { mkdir, realpath, symlink, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { expect, test } from 'vitest'
import { findRepositories, openFolder } from './local-folder'
import { makeOrigin, makePolicy } from './testing/make-remote'

async function makeRoot() {
  const inside = await makeOrigin({ 'src/a.txt': 'a' })
  const root = await realpath(path.dirname(inside.dir))
  return { inside, root, folder: await realpath(inside.dir), policy: makePolicy({ localRoots: [root] }) }
}

test('opens a work tree through a link, and a bare repository', async () => {
  const { inside, folder, policy } = await makeRoot()
  await symlink(inside.dir, inside.beside('link'))
  expect(await openFolder(inside.beside('link'), policy)).toMatchObject({ folder, gitDir: path.join(folder, '.git') })
  const bare = await realpath(await inside.bareClone())
  expect(await openFolder(bare, policy)).toEqual({ folder: bare, gitDir: bare, commonDir: bare })
})

test('refuses what lies outside the roots, however it is reached and whether or not it exists', async () => {
  const { inside, root, policy } = await makeRoot()
  const outside = await makeOrigin({ 'a.txt': 'a' })
  await symlink(outside.dir, inside.beside('link'))
  await mkdir(inside.beside('pointer'))
  await writeFile(inside.beside('pointer/.git'), `gitdir: ${outside.dir}/.git\n`)
  for (const folder of [
    outside.dir,
    `${root}-sibling`,
    inside.beside('link'),
    inside.beside('link/none'),
    inside.beside('pointer'),
  ]) {
    await expect(openFolder(folder, policy)).rejects.toThrow(/outside those that may be connected/)
  }
})

test('never opens or suggests the data folder, which holds other workspaces’ clones', async () => {
  const { inside, root } = await makeRoot()
  const policy = makePolicy({ localRoots: [root], dataDir: inside.dir })
  await expect(openFolder(inside.dir, policy)).rejects.toThrow(/Groundplan’s own data/)
  expect(await findRepositories(policy)).toEqual([])
})

test('explains a missing folder, a subfolder and no roots', async () => {
  const { inside, policy } = await makeRoot()
  await expect(openFolder(inside.beside('none'), policy)).rejects.toThrow(/There is no folder at/)
  await expect(openFolder(path.join(inside.dir, 'src'), policy)).rejects.toThrow(/is not a git repository/)
  await expect(openFolder(inside.dir, makePolicy({ localRoots: [] }))).rejects.toThrow(/No folder of this server/)
})

test('suggests the repositories under the roots, but none behind a link', async () => {
  const { inside, folder, policy } = await makeRoot()
  const bare = await realpath(await inside.bareClone())
  await symlink((await makeOrigin()).dir, inside.beside('link'))
  expect((await findRepositories(policy)).sort()).toEqual([bare, folder])
})
