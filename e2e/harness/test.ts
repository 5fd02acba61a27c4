import { writeFileSync } from 'node:fs'
import { test as base } from '@playwright/test'
import { Product, type Variables } from './product'

interface Fixtures {
  /** Extra environment for `product`: `test.use({ productVariables: { ... } })`. */
  productVariables: Variables
  /** A running product with no data. It is also the base URL of `page` and `request`. */
  product: Product
  /** Makes a product that has not been started. It is stopped and deleted after the test. */
  createProduct: (variables?: Variables) => Promise<Product>
}

export const launcherTest = base.extend<Pick<Fixtures, 'createProduct'>>({
  createProduct: async ({}, provide, testInfo) => {
    const products: Product[] = []
    await provide(async (variables) => {
      const product = await Product.create(variables)
      products.push(product)
      return product
    })
    for (const [index, product] of [...products.entries()].reverse()) {
      await product.dispose()
      if (testInfo.status === testInfo.expectedStatus) continue
      const file = testInfo.outputPath(`groundplan-${index + 1}.log`)
      writeFileSync(file, product.log)
      await testInfo.attach('groundplan log', { path: file, contentType: 'text/plain' })
    }
  },
})

export const test = launcherTest.extend<Omit<Fixtures, 'createProduct'>>({
  productVariables: [{}, { option: true }],
  product: [
    async ({ createProduct, productVariables }, provide) => {
      const product = await createProduct(productVariables)
      await product.start()
      await provide(product)
    },
    // Its own allowance, as the first start may have to build.
    { timeout: 600_000 },
  ],
  baseURL: ({ product }, provide) => provide(product.url),
})
