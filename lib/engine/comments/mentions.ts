import type { Person } from '@/lib/engine/plan/person'

export interface Mention {
  from: number
  to: number
  /** Several, when they share the name. */
  people: Person[]
}

/** Code is matched only to be passed over. An `@` inside a word or a URL starts no mention. */
const CODE_OR_AT = /```[^]*?```|`[^`\n]*`|(?<![\p{L}\p{N}@/])@/gu
const WORD_CHARACTER = /^[\p{L}\p{N}]/u

function standsAt(text: string, at: number, name: string): boolean {
  const end = at + name.length
  return text.slice(at, end).toLowerCase() === name.toLowerCase() && !WORD_CHARACTER.test(text.slice(end, end + 2))
}

/** Each `@` that a member's whole name follows. Of "Lead" and "Lead Two", the longer one is meant. */
export function findMentions(text: string, members: Person[]): Mention[] {
  const mentions: Mention[] = []
  for (const { 0: found, index: from } of text.matchAll(CODE_OR_AT)) {
    if (found !== '@' || from < (mentions.at(-1)?.to ?? 0)) continue
    const named = members.filter(({ name }) => standsAt(text, from + 1, name))
    const longest = Math.max(0, ...named.map(({ name }) => name.length))
    if (longest === 0) continue
    mentions.push({ from, to: from + 1 + longest, people: named.filter(({ name }) => name.length === longest) })
  }
  return mentions
}

/** Markdown with its mentions in bold. */
export function withBoldMentions(text: string, members: Person[]): string {
  return findMentions(text, members).reduceRight((marked, { from, to }) => {
    const name = marked.slice(from, to).replace(/[\\*_`[\]<]/g, '\\$&')
    return `${marked.slice(0, from)}**${name}**${marked.slice(to)}`
  }, text)
}

/** The members whom a half-typed mention before the caret may mean, and where its `@` is. */
export function completeMention<Member extends Person>(
  beforeCaret: string,
  members: Member[],
): { from: number; members: Member[] } | null {
  const from = beforeCaret.lastIndexOf('@')
  if (from < 0 || /[\p{L}\p{N}@/]/u.test(beforeCaret.charAt(from - 1))) return null
  const typed = beforeCaret.slice(from + 1).toLowerCase()
  const fitting = members.filter(({ name }) => ` ${name.toLowerCase()}`.includes(` ${typed}`))
  return fitting.length > 0 ? { from, members: fitting } : null
}
