import { expect, type Page } from '@playwright/test'

/** The manifest, and every icon that it or a page names, reach someone who has not signed in. */
export async function expectIcons(page: Page, url: string) {
  await page.context().clearCookies()
  await page.goto(url)
  const link = async (rel: string) => (await page.locator(`link[rel="${rel}"]`).first().getAttribute('href'))!
  const manifest = await page.request.get(url + (await link('manifest')), { maxRedirects: 0 })
  expect(manifest.headers()['content-type']).toContain('application/manifest+json')
  const listed = (await manifest.json()).icons.map(({ src }) => src)
  for (const icon of ['/favicon.ico', await link('icon'), await link('apple-touch-icon'), ...listed]) {
    const answer = await page.request.get(url + icon, { maxRedirects: 0 })
    expect([icon, answer.status(), answer.headers()['content-type']]).toEqual([
      icon,
      200,
      expect.stringMatching(/^image\//),
    ])
  }
}
