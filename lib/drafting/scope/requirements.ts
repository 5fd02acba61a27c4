import remarkFrontmatter from 'remark-frontmatter'
import remarkGfm from 'remark-gfm'
import { toString } from 'mdast-util-to-string'
import { remark } from 'remark'
import { visit } from 'unist-util-visit'
import type { Brief } from '@/lib/drafting/request/brief'
import type { Requirement } from '@/lib/engine/artifacts/scope'
import type { Snapshot } from '@/lib/repo/snapshot'
import { baseOf, nameOf } from '@/lib/text/paths'
import { sentencesOf, shortened } from '@/lib/text/wording'
import { sharedCount, stemsOf } from '@/lib/text/words'

const DOCUMENT = /^docs\/(?!(?:archives|plans|learn|tasks)\/).*\.(?:mdx?|markdown|rst|txt|adoc)$/i
const HISTORY = /(?:^|\/)(?:releases?|change(?:logs?|s)|blog|news)[./]/i
const MOST_READ = 40
const MOST_KEPT = 5
const markdown = remark().use(remarkFrontmatter).use(remarkGfm)

export async function findRequirements(brief: Brief, snapshot: Snapshot): Promise<Requirement[]> {
  const asked = stemsOf(brief.title)
  const enough = Math.min(4, Math.max(Math.min(2, asked.size), 1, Math.ceil(asked.size * 0.55)))
  const documents = snapshot.files
    .filter(({ path, searchable }) => searchable && DOCUMENT.test(path) && !HISTORY.test(path))
    .map(({ path }) => path)
  if (documents.length === 0) return []

  const { files, groups } = snapshot.locate(brief.query, 200)
  const ranked = [...groups.docs, ...files].map(({ path }) => path).filter((path) => documents.includes(path))
  const named = documents.filter((path) => sharedCount(stemsOf(baseOf(path)), asked) > 0)
  const candidates = [
    ...new Set([...ranked.slice(0, 10), ...named.slice(0, 10), ...(documents.length <= MOST_READ ? documents : [])]),
  ]

  const found: (Requirement & { shared: number })[] = []
  for (const path of candidates) {
    const { title, paragraphs } = outline((await snapshot.read(path)) ?? '', path, asked)
    const excerpts = paragraphs.flatMap((paragraph) =>
      sentencesOf(paragraph).map((sentence, index, all) => {
        const next = all[index + 1] ?? ''
        const excerpt = sharedCount(stemsOf(next), asked) > 0 ? `${sentence} ${next}` : sentence
        return {
          excerpt,
          own: sharedCount(stemsOf(sentence), asked),
          shared: sharedCount(stemsOf(`${baseOf(path)} ${title} ${excerpt}`), asked),
        }
      }),
    )
    const [best] = excerpts.toSorted((a, b) => b.shared - a.shared || b.own - a.own)
    if (best && best.shared >= enough)
      found.push({ path, title, excerpt: shortened(best.excerpt.replace(/:$/, '.'), 400), shared: best.shared })
  }
  return found
    .toSorted((a, b) => b.shared - a.shared)
    .slice(0, MOST_KEPT)
    .map(({ shared, ...requirement }) => requirement)
}

/** Parsing Markdown is slow, so only the opening and the blocks that share words with the request are parsed. */
function outline(text: string, path: string, asked: Set<string>): { title: string; paragraphs: string[] } {
  const blocks = text
    .replace(/^```[^]*?^```/gm, '')
    .replace(/^[=*~#-]{4,}\r?\n(?=.+\r?\n[=*~#-]{4,})|^\.\. .*|:[\w:]+:(?=`)|(?<=`)~/gm, '')
    .split(/\r?\n\s*\n/)
    .map((block) => block.slice(0, 3_000))
  const closest = blocks
    .slice(4)
    .map((block) => ({ block, shared: sharedCount(stemsOf(block), asked) }))
    .toSorted((a, b) => b.shared - a.shared)
    .slice(0, 8)
  const tree = markdown.parse([...blocks.slice(0, 4), ...closest.map(({ block }) => block)].join('\n\n'))

  const paragraphs: string[] = []
  visit(tree, 'paragraph', (node) => {
    const paragraph = toString(node).replace(/\s+/g, ' ')
    if (paragraph.split(' ').length >= 4) paragraphs.push(paragraph)
  })
  const heading = tree.children.find(({ type }) => type === 'heading')
  return { title: shortened(heading ? toString(heading) : nameOf(path), 200), paragraphs }
}
