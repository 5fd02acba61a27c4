import { execFileSync } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, type Page } from '@playwright/test'
import type { Product } from '@/e2e/harness/product'
import { launcherTest } from '@/e2e/harness/test'
import { makeOwner } from '@/e2e/steps/accounts'
import { expectIcons } from '@/e2e/steps/icons'
import { repositoryCard } from '@/e2e/steps/repositories'
import { projectRoot } from '@/lib/cli/project-root'
import { paths } from '@/lib/client/paths'
import { EXPORT_PROBLEM, makeShop } from '@/lib/grounding/testing/shop'

const NOBODY = 65534
const MOST_MEGABYTES = 600

const test = launcherTest.extend<{ folder: string }>({
  folder: async ({}, provide) => {
    const folder = mkdtempSync(path.join(os.tmpdir(), 'groundplan-install-'))
    chmodSync(folder, 0o755)
    await provide(folder)
    rmSync(folder, { recursive: true, force: true })
  },
})
test.describe.configure({ timeout: 1_800_000 })

// The npm that runs these tests must not pass its own folder on.
for (const name of Object.keys(process.env)) if (/^npm_config_(local_)?prefix/.test(name)) delete process.env[name]

function npm(cwd: string, ...args: string[]) {
  execFileSync('npm', [...args, '--loglevel=error', '--no-audit', '--no-fund'], { cwd, stdio: 'inherit' })
}

const readJson = (...parts: string[]) => JSON.parse(readFileSync(path.join(...parts), 'utf8'))
const locked: Record<string, { version: string; os?: string[] }> = readJson(projectRoot, 'package-lock.json').packages

/** The packages in a folder, at any depth, named as a lock file names them. */
function packagesIn(root: string, within = 'node_modules'): string[] {
  if (!existsSync(path.join(root, within))) return []
  return readdirSync(path.join(root, within)).flatMap((name) => {
    const place = `${within}/${name}`
    if (name.startsWith('.')) return []
    return name.startsWith('@') ? packagesIn(root, place) : [place, ...packagesIn(root, `${place}/node_modules`)]
  })
}

function expectSmallAndLocked(prefix: string) {
  const megabytes = Number.parseInt(execFileSync('du', ['-sm', 'node_modules'], { cwd: prefix, encoding: 'utf8' }))
  const installed = path.join(prefix, 'node_modules/groundplan')
  const places = packagesIn(installed)
  console.log(`The install takes ${megabytes} MB, with ${places.length} packages.`)
  expect(megabytes).toBeLessThanOrEqual(MOST_MEGABYTES)
  expect(packagesIn(prefix).filter((place) => !place.startsWith('node_modules/groundplan'))).toEqual([])
  expect(places).toContain('node_modules/next')
  expect(places.map((place) => `${place} ${readJson(installed, place, 'package.json').version}`)).toEqual(
    places.map((place) => `${place} ${locked[place]?.version}`),
  )
}

/** Leaves the install as a machine of another platform than the one that packed it finds it. */
function removeNativePackages(installed: string) {
  const native = packagesIn(installed).filter((place) => locked[place].os)
  expect(native).not.toEqual([])
  for (const place of native) rmSync(path.join(installed, place), { recursive: true })
}

/** Starts an installed command inside a repository, which it must offer, and plans a change as far as its graph. */
async function reachGraph(page: Page, product: Product, { folder, command, uid }) {
  const [home, shop] = [mkdtempSync(path.join(folder, 'home-')), await makeShop()]
  const repository = path.join(home, 'shop')
  await shop.git('clone', '.', repository, '--no-hardlinks')
  await shop.dispose()
  if (uid) execFileSync('chown', ['-R', `${uid}:${uid}`, home])
  product.command = command
  product.place = { cwd: path.join(repository, 'src'), uid, gid: uid }
  await product.start({ HOME: home, INIT_CWD: '', GROUNDPLAN_DATA_DIR: path.join(home, 'data') })
  expect(product.output).not.toMatch(/Building|Installing|Downloading|"level":"error"/)
  await expectIcons(page, product.url)

  const workspace = await makeOwner(page, product.setupLink)
  const press = (name: string | RegExp) => page.getByRole('button', { name }).click()
  await page.goto(`${product.url}${paths.settings(workspace, 'repositories')}/connect`)
  await press(/Started here/)
  await press(/^Connect$/)
  await expect(repositoryCard(page, 'shop').getByText('Ready', { exact: true })).toBeVisible({ timeout: 60_000 })
  await page.goto(product.url + paths.newPlan(workspace))
  await page.getByLabel('What do you want to change?').fill(EXPORT_PROBLEM)
  await press('Start the plan')
  await press('Check and continue')
  await press('Yes, create the tasks')
  await expect(page.getByRole('figure', { name: 'Dependency graph' })).toContainText('T01')
  await product.stop()
}

test('a tarball, installed globally, runs for this user and, under root, for one who cannot write to it', async ({
  page,
  folder,
  createProduct,
}) => {
  npm(projectRoot, 'pack', '--pack-destination', folder)
  // Offline and with an empty cache, nothing but the tarball can decide what is installed.
  const offline = ['--offline', '--cache', path.join(folder, 'cache'), '--ignore-scripts']
  npm(folder, 'install', '--global', '--prefix', folder, ...offline, `./${readdirSync(folder)[0]}`)
  expectSmallAndLocked(path.join(folder, 'lib'))
  removeNativePackages(path.join(folder, 'lib/node_modules/groundplan'))
  for (const uid of process.getuid() === 0 ? [undefined, NOBODY] : [undefined]) {
    await reachGraph(page, await createProduct(), { folder, command: path.join(folder, 'bin/groundplan'), uid })
  }
  const demo = Object.assign(await createProduct(), {
    command: path.join(folder, 'bin/groundplan'),
    subcommand: 'demo',
  })
  await demo.start()
  await page.goto(/\n {2}(http\S+)/.exec(demo.output)![1])
  await expect(page.getByRole('region', { name: /^Done/ }).getByRole('link')).toHaveCount(1)
})

test('the last commit, installed from its git URL, runs', async ({ page, folder, createProduct }) => {
  const project = path.join(folder, 'project')
  mkdirSync(project)
  writeFileSync(path.join(project, 'package.json'), '{}')
  npm(project, 'install', `git+file://${projectRoot}`)
  expectSmallAndLocked(project)
  const command = path.join(project, 'node_modules/.bin/groundplan')
  await reachGraph(page, await createProduct(), { folder, command, uid: undefined })
})

test('a fresh clone of the last commit runs with npm start, even under NODE_ENV=production', async ({
  page,
  folder,
  createProduct,
}) => {
  execFileSync('git', ['clone', '--quiet', projectRoot, folder])
  const product = await createProduct({ NODE_ENV: 'production' })
  product.byNpm = true
  product.place = { cwd: folder }
  await product.start()
  expect(product.output).toMatch(/Installing packages[^]*Building Groundplan/)
  await expectIcons(page, product.url)
  await makeOwner(page, product.setupLink)
  expect(execFileSync('git', ['status', '--porcelain'], { cwd: folder, encoding: 'utf8' })).toBe('')
})
