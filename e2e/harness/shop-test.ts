import { makeShop } from '@/lib/grounding/testing/shop'
import type { TestRepository } from '@/lib/repo/testing/make-repository'
import { test } from './test'

/** Adds `shop`, a real repository to plan against. */
export const shopTest = test.extend<{ shop: TestRepository }>({
  shop: async ({}, provide) => {
    const repository = await makeShop()
    await provide(repository)
    await repository.dispose()
  },
})
