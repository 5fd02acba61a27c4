import { parseMarkdown, type Source } from './markdown/parse'

export interface UpdatedIndex {
  content: string
  warning: string | null
}

/** An index that someone else may have written. `save` gives its lines back their mark and line endings. */
export function openIndex(text: string): Source & { save: (lines: string[]) => string } {
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : ''
  const ending = text.includes('\r\n') ? '\r\n' : '\n'
  const source = parseMarkdown(text.slice(mark.length).replace(/\r\n?/g, '\n'))
  return { ...source, save: (lines) => mark + lines.join('\n').replaceAll('\n', ending) }
}

/** The lines with a block after them, and one empty line between. */
export function appended(lines: string[], block: string): string[] {
  const kept = lines.slice(0, lines.findLastIndex((line) => line.trim() !== '') + 1)
  return [...kept, ...(kept.length === 0 ? [] : ['']), block, '']
}

/** Whether a text opens with this plan's id, and not with a longer one. */
export function opensWithId(text: string, key: string): boolean {
  const bare = text.replace(/^[[*`_]+/, '')
  return bare.startsWith(key) && !/^\w/.test(bare.slice(key.length))
}
