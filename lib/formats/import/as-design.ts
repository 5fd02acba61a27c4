import { LIMITS } from '@/lib/engine/limits'
import { findFrontmatter } from '@/lib/formats/markdown/frontmatter'
import { unwrapPlan } from '@/lib/formats/markdown/unwrap'
import { shortened } from '@/lib/text/wording'
import { withoutFences } from './reading'

/** A plan's whole Markdown as the body of a section: without frontmatter or title, and with its headings set lower. */
export function asDesign(markdown: string): string {
  const all = unwrapPlan(markdown.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n')).split('\n')
  const front = findFrontmatter(all)
  const lines = front?.isClosed ? all.toSpliced(front.start, front.end - front.start + 1) : all
  const prose = withoutFences(lines)
  const title = prose.findIndex((line) => line.trim() !== '')
  const body = lines.flatMap((line, at) => {
    const marks = /^#{1,6}(?= )/.exec(prose[at] ?? '')?.[0]
    if (marks === undefined) return line
    return marks === '#' && at === title ? [] : '#'.repeat(Math.min(6, marks.length + 2)) + line.slice(marks.length)
  })
  return shortened(body.join('\n').trim(), LIMITS.textCharacters)
}
