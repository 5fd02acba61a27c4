import { execFileSync } from 'node:child_process'
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, type Page } from '@playwright/test'
import type { Product } from '@/e2e/harness/product'
import { launcherTest } from '@/e2e/harness/test'
import { makeOwner } from '@/e2e/steps/accounts'
import { repositoryCard } from '@/e2e/steps/repositories'
import { projectRoot } from '@/lib/cli/project-root'
import { paths } from '@/lib/client/paths'
import { EXPORT_PROBLEM, makeShop } from '@/lib/grounding/testing/shop'

const NOBODY = 65534

const test = launcherTest.extend<{ folder: string }>({
  folder: async ({}, provide) => {
    const folder = mkdtempSync(path.join(os.tmpdir(), 'groundplan-install-'))
    chmodSync(folder, 0o755)
    await provide(folder)
    rmSync(folder, { recursive: true, force: true })
  },
})
test.describe.configure({ timeout: 1_800_000 })

function npm(cwd: string, ...args: string[]) {
  // The npm that runs these tests must not pass its own folder on.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(local_)?prefix/.test(name)),
  )
  execFileSync('npm', [...args, '--loglevel=error', '--no-audit', '--no-fund'], { cwd, env, stdio: 'inherit' })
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
  expect(product.output).not.toMatch(/Building|Installing|"level":"error"/)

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
  npm(folder, 'install', '--global', '--prefix', folder, `./${readdirSync(folder)[0]}`)
  for (const uid of process.getuid() === 0 ? [undefined, NOBODY] : [undefined]) {
    await reachGraph(page, await createProduct(), { folder, command: path.join(folder, 'bin/groundplan'), uid })
  }
})

test('the last commit, installed from its git URL, runs', async ({ page, folder, createProduct }) => {
  const project = path.join(folder, 'project')
  mkdirSync(project)
  writeFileSync(path.join(project, 'package.json'), '{}')
  npm(project, 'install', `git+file://${projectRoot}`)
  const command = path.join(project, 'node_modules/.bin/groundplan')
  await reachGraph(page, await createProduct(), { folder, command, uid: undefined })
})
