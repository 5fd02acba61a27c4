import { guardReferences, reference, resolveReferences } from './escape'
import { depthOf, firstLine, MOST_DEPTH, parseMarkdown } from './parse'

function isQuoted(lines: string[]): boolean {
  return lines.every((line) => line.startsWith('>'))
}

export function quotation(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => (line === '' ? '>' : `> ${line}`))
    .join('\n')
}

/** Whether it opens no section of its own, and leaves no fence or comment open to swallow the next one. */
function staysInSection(text: string): boolean {
  const { lines, blocks } = parseMarkdown(`${text}\n\n## Next`)
  const sections = blocks.filter((block) => block.type === 'heading' && block.depth <= 2)
  return sections.map(firstLine).join() === String(lines.length)
}

/** Someone's Markdown as the body of a section. What could break out of it is set as a quotation, which holds it in. */
export function writeProse(text: string): string {
  const lines = guardReferences(text.trim())
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\u00A0\uFEFF]/gu, reference)
    .split('\n')
    .map((line) => (depthOf(line) < MOST_DEPTH - 2 ? line : reference(line) + line.slice(1)))
  const prose = lines.join('\n')
  return prose === '' || (staysInSection(prose) && !isQuoted(lines)) ? prose : quotation(prose)
}

export function readProse(lines: string[]): string {
  const body = lines.join('\n').trim().split('\n')
  return resolveReferences((isQuoted(body) ? body.map((line) => line.replace(/^> ?/, '')) : body).join('\n'))
}
