import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import type { HttpsHost } from '@/lib/repo/remote/testing/https-host'
import { makeRepository, type TestRepository } from '@/lib/repo/testing/make-repository'
import type { GiteaServer } from '@/lib/server/hosts/testing/gitea-server'
import { git } from '@/lib/server/hosts/testing/test-host'
import { giteaFixture, httpsFixture, variablesTrusting } from '../harness/hosts'
import { Product } from '../harness/product'
import { test as productTest } from '../harness/test'
import { continueTo, nextStep } from '../steps/plans'

/** Long enough for a host that is only polled. */
export const SLOW = { timeout: 150_000 }

/** What the reader is told to type comes from the page itself, so that the two cannot part. */
function blockOf(language: string, index = 0): string {
  const blocks = readFileSync('docs/example.md', 'utf8').matchAll(
    new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'),
  )
  return [...blocks][index]![1]!
}

export const TICKET = blockOf('text').trim()

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

export async function shoot(page: Page, name: string) {
  await page.mouse.move(0, 0)
  await expect(page.locator('[data-sonner-toast]')).toHaveCount(0)

  await page.screenshot({ path: `docs/images/${name}.png`, caret: 'hide' })
}

export const test = productTest.extend<
  { work: TestRepository; gitea: GiteaServer },
  { demo: Product; https: HttpsHost }
>({
  https: httpsFixture,
  productVariables: ({ https }, provide) => provide(variablesTrusting(https)),
  gitea: giteaFixture,
  demo: [
    async ({}, provide) => {
      const demo = await Product.create({ GROUNDPLAN_TIME_LIMIT_FACTOR: '5' })
      demo.subcommand = 'demo'
      await demo.start()
      await provide(demo)
      await demo.dispose()
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  work: async ({ demo }, provide) => {
    const work = await makeRepository()
    await work.git('pull', '--quiet', /The repository is (.*?)\. /.exec(demo.output)![1]!, 'main')
    await provide(work)
    await work.dispose()
  },
})

/** Ends on the drafted Design, and gives the plan's id. */
export async function draftThePlan(page: Page, workspace: string, request: string) {
  await page.goto(paths.newPlan(workspace))
  await page.getByLabel('What do you want to change?').fill(request)
  await button(page, 'Start the plan').click()
  await expect(page.getByRole('textbox', { name: 'Problem' })).toBeVisible(SLOW)
  const key = /\d{4}-\d\d-\d\d-\d{3}/.exec(page.url())![0]
  await continueTo(page, 'Research', 'Design')
  const files = () =>
    page.getByLabel(/^Path of file/).evaluateAll((all) => all.map((each) => (each as HTMLInputElement).value))
  await expect.poll(files).toEqual(['src/bikes/search.js', 'test/search.test.js'])
  return key
}

export async function passTheChecks(page: Page) {
  await continueTo(page, 'Plan')
  await button(page, 'Continue to Tasks').click()
  await expect(nextStep(page)).toContainText('sign-off', SLOW)
}

/** With one file too many. */
export async function doTheTask(work: TestRepository, key: string) {
  appendFileSync(path.join(work.dir, 'test/search.test.js'), `\n${blockOf('js', 0)}`)
  const source = path.join(work.dir, 'src/bikes/search.js')
  writeFileSync(source, readFileSync(source, 'utf8').replace('  return', `  ${blockOf('js', 1)}  return`))
  writeFileSync(path.join(work.dir, 'notes.txt'), 'scratch\n')
  await git(work.dir, 'add', '--all')
  await git(work.dir, 'commit', '-m', `Sort the search by battery (${key}-T01)`)
}

export async function removeTheStrayFile(work: TestRepository) {
  await git(work.dir, 'rm', 'notes.txt')
  await git(work.dir, 'commit', '-m', 'Remove a stray file')
}
