import { textAt } from '@/lib/drafting/research/stack/manifest'
import { sentencesOf, shortened } from '@/lib/text/wording'
import type { Fact } from '@/lib/engine/engineering/facts'
import type { Snapshot } from '@/lib/repo/snapshot'
import { citeOffset } from './cite-match'

const LONGEST_NAME = 50
const LONGEST_LINE = 240
/** What a project generator or a table of contents wrote. */
const BOILERPLATE =
  /bootstrapped with|this readme|getting started|this template|^(?:readme|introduction|overview|about|installation|(?:table of )?contents|my-app|app)$|^a new \w+ project|add your description|skeleton application|^react \+ /i

type Said = Partial<Record<'name' | 'one-line', { text: string; at: number } | undefined>>

function plain(markdown: string): string {
  return markdown
    .replace(/!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])|<[^>]*>/g, '')
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/[*`[\]]|:\w+:|\p{Extended_Pictographic}|\uFE0F/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
}

/** The first heading, and the first sentence under it. */
function inReadme(whole: string): Said {
  const text = whole.slice(0, 6_000).replace(/```[^]*?(?:```|$)/g, (fence) => fence.replace(/./g, ' '))
  const headings = [...text.matchAll(/^#{1,3} +(.+)|<h1[^>]*>(.+?)<\/h1>|^(\S.*)\r?\n[=-]{3,}/gm)]
  const opening = (from: number, to: number | undefined): Said['one-line'] =>
    [...text.slice(from, to).matchAll(/^[\p{L}[*].*(?:\r?\n[\p{L}[(].*)*/gmu)]
      .map(({ 0: paragraph, index }) => ({ text: sentencesOf(plain(paragraph))[0] ?? '', at: from + index }))
      .find(({ text: sentence }) => sentence.split(' ').length >= 4 && !/[|·•]|:$/.test(sentence))
  const [title, next] = headings
  const untitled = opening(0, title?.index)
  // A heading that comes after the opening words names a section, not the product.
  if (untitled || !title) return { 'one-line': untitled }
  const name = plain(title[1] ?? title[2] ?? title[3] ?? '')
  return { name: { text: name, at: title.index }, 'one-line': opening(title.index + title[0].length, next?.index) }
}

function inManifest(text: string, path: string): Said {
  const field = (key: string): Said['name'] => {
    if (path.endsWith('.toml')) {
      const match = new RegExp(`^${key} *= *"(.+)"`, 'm').exec(text)
      return match ? { text: match[1] ?? '', at: match.index } : undefined
    }
    try {
      const value = textAt(JSON.parse(text), key)
      return value === null ? undefined : { text: value, at: Math.max(0, text.indexOf(JSON.stringify(value))) }
    } catch {
      return undefined
    }
  }
  return { name: field('name'), 'one-line': field('description') }
}

/** The product's name and its one line, from the README at the root, else from a manifest there. */
export async function findIdentity(snapshot: Snapshot): Promise<Fact[]> {
  const readme = snapshot.files.find(({ path }) => /^readme(?:\.(?:md|markdown|rst|txt))?$/i.test(path))?.path
  const facts: Fact[] = []
  for (const path of [...(readme ? [readme] : []), 'package.json', 'pyproject.toml', 'Cargo.toml', 'composer.json']) {
    const text = await snapshot.read(path)
    if (text === null) continue
    const said = path === readme ? inReadme(text) : inManifest(text, path)
    for (const topic of ['name', 'one-line'] as const) {
      const found = said[topic]
      if (!found?.text || BOILERPLATE.test(found.text) || (topic === 'name' && found.text.length > LONGEST_NAME))
        continue
      if (facts.some((fact) => fact.topic === topic)) continue
      const citation = citeOffset(snapshot.commit, path, text, found.at)
      facts.push({ topic, name: shortened(found.text, LONGEST_LINE), option: null, citation })
    }
  }
  return facts
}
