import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type { Root } from 'mdast'
import { toString } from 'mdast-util-to-string'
import { remark } from 'remark'
import remarkGfm from 'remark-gfm'
import { visit } from 'unist-util-visit'
import { expect, test } from 'vitest'

const IN_DOCS = readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`)
const PAGES = [...readdirSync('.'), ...IN_DOCS].filter((name) => name.endsWith('.md'))

const TREES = new Map(PAGES.map((page) => [page, remark().use(remarkGfm).parse(readFileSync(page, 'utf8'))]))
const parsed = (page: string): Root => TREES.get(page)!

/** As GitHub makes them. */
function anchorsOf(page: string) {
  const headings = parsed(page).children.filter(({ type }) => type === 'heading')
  return headings.map((heading) =>
    toString(heading)
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )
}

function relativeLinksOf(page: string) {
  const links: { url: string; file: string; anchor?: string }[] = []
  visit(parsed(page), (node) => {
    if (!('url' in node) || URL.canParse(node.url)) return
    const [target, anchor] = node.url.split('#')
    links.push({ url: node.url, file: target ? path.join(path.dirname(page), target) : page, anchor })
  })
  return links
}

test.each(PAGES)('every link, anchor and image of %s resolves', (page) => {
  const broken = relativeLinksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor)),
  )
  expect(broken.map(({ url }) => url)).toEqual([])
})

test('the README leads to every page, and every image is shown', () => {
  const filesLinkedFrom = (pages: string[]) => pages.flatMap(relativeLinksOf).map(({ file }) => file)
  const unlinked = (ending: string, linked: string[]) =>
    IN_DOCS.filter((file) => file.endsWith(ending) && !linked.includes(file))
  expect(unlinked('.md', filesLinkedFrom(['README.md']))).toEqual([])
  expect(unlinked('.png', filesLinkedFrom(PAGES))).toEqual([])
})

test.each(PAGES)('no wrapped line of %s turns into a list', (page) => {
  const lines = readFileSync(page, 'utf8').split('\n')
  const midSentence: string[] = []
  visit(parsed(page), 'list', ({ position }) => {
    const before = lines[position!.start.line - 2] ?? ''
    if (/[\w,]$/.test(before)) midSentence.push(before)
  })
  expect(midSentence).toEqual([])
})
