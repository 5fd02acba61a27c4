import path from 'node:path'
import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test as base, type BrowserContext, type BrowserContextOptions, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import { makeShop } from '@/lib/grounding/testing/shop'
import type { HttpsHost } from '@/lib/repo/remote/testing/https-host'
import type { TestRepository } from '@/lib/repo/testing/make-repository'
import { startSession } from '@/lib/server/auth/session'
import { openDatabase, type Database } from '@/lib/server/core/database/client'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { restartSync } from '@/lib/server/repositories/request-sync'
import { makeTeam, type Team } from '@/lib/server/testing/team'
import { httpsFixture, variablesTrusting } from './hosts'
import { Product } from './product'

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true }

interface Shared {
  product: Product
  db: Database
}

interface Fixtures {
  /** A new workspace with a person in each role. `page` is signed in as its owner. */
  team: Team
  /** The slug of the team's workspace. */
  workspace: string
  /** A page in a browser of its own, signed in as this person. */
  pageOf: (person: Person, options?: BrowserContextOptions) => Promise<Page>
  /** Connects a folder's `main`, waits until it is indexed, and gives the repository's id. */
  connect: (folder: string, name?: string) => Promise<string>
  /** A real repository, connected and indexed. */
  shop: TestRepository & { id: string }
  /** Stores a plan, such as one from `makePlan`, in the shop or the repository named, and gives its address. */
  addPlan: (plan: Plan, repositoryId?: string) => Promise<string>
}

async function signIn({ product, db }: Shared, context: BrowserContext, person: Person) {
  const secret = readFileSync(path.join(product.dataDir, 'secret'), 'utf8').trim()
  const { name, value } = await startSession(db, person.id, { secret, publicUrl: product.url })
  await context.addCookies([{ name, value, url: product.url }])
}

/** Tests share one running product and a git host that it trusts, and each has a workspace of its own. */
export const teamTest = base.extend<Fixtures & { keepLog: void }, Shared & { https: HttpsHost }>({
  https: httpsFixture,
  product: [
    async ({ https }, provide) => {
      const product = await Product.create(variablesTrusting(https))
      await product.start()
      await provide(product)
      await product.dispose()
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  db: [
    async ({ product }, provide) => {
      const db = openDatabase(product.database.url)
      await provide(db)
      await db.$disconnect()
    },
    { scope: 'worker' },
  ],
  keepLog: [
    async ({ product }, provide, testInfo) => {
      const from = product.log.length
      await provide()
      if (testInfo.status !== testInfo.expectedStatus)
        writeFileSync(testInfo.outputPath('groundplan.log'), product.log.slice(from))
    },
    { auto: true },
  ],
  baseURL: ({ product }, provide) => provide(product.url),
  team: async ({ db }, provide) => provide(await makeTeam(db)),
  workspace: ({ team }, provide) => provide(team.workspace.slug),
  context: async ({ context, product, db, team }, provide) => {
    await signIn({ product, db }, context, team.owner)
    await provide(context)
  },
  pageOf: async ({ browser, product, db }, provide) => {
    const contexts: BrowserContext[] = []
    await provide(async (person, options) => {
      const context = await browser.newContext(options)
      contexts.push(context)
      await signIn({ product, db }, context, person)
      return context.newPage()
    })
    for (const context of contexts) await context.close()
  },
  connect: ({ db, team }, provide) =>
    provide(async (location, name = 'shop') => {
      const { id } = await db.repository.create({
        data: { workspaceId: team.workspace.id, name, kind: 'local', location, branch: 'main' },
      })
      await restartSync(db, id)
      const status = async () => (await db.repository.findUniqueOrThrow({ where: { id } })).status
      await expect.poll(status, { timeout: 90_000, intervals: [100] }).toBe('ready')
      return id
    }),
  shop: async ({ connect }, provide) => {
    const repository = await makeShop()
    await provide(Object.assign(repository, { id: await connect(repository.dir) }))
    await repository.dispose()
  },
  addPlan: ({ db, shop, workspace }, provide) =>
    provide(async (plan, repositoryId = shop.id) => {
      await storePlan(db, repositoryId, plan)
      return paths.plan(workspace, plan.key)
    }),
})
