import type { Person } from '@/lib/engine/plan/person'
import { listOf } from '@/lib/text/wording'

export interface Mention {
  from: number
  to: number
  /** Several, when they share the whole name. */
  people: Person[]
}

/** An `@` that reaches nobody. `people` are those whom it could mean. */
interface Reading extends Mention {
  reaches: boolean
}

/** Code is matched only to be passed over. An `@` inside a word or a URL starts no mention. */
const CODE_OR_AT = /```[^]*?```|`[^`\n]*`|(?<![\p{L}\p{N}@/])@/gu
const WORD_CHARACTER = /^[\p{L}\p{N}]/u
/** As far as a name or a handle goes, such as `Jean-Luc`, `O’Neil` or `ana.lee`. */
const WORD = /\p{L}(?:[\p{L}\p{M}\p{N}]|[-._](?=[\p{L}\p{N}])|['’](?!s\b)(?=\p{L}))*/uy
/** What follows a package's scope or a decorator. */
const CODE_AFTER = /^(?:\/\p{L}|\()/u
const MOST_WARNINGS = 5

function standsAt(text: string, at: number, name: string): boolean {
  const end = at + name.length
  return text.slice(at, end).toLowerCase() === name.toLowerCase() && !WORD_CHARACTER.test(text.slice(end, end + 2))
}

/** People leave out accents as they type. */
function hasFirstName({ name }: Person, word: string): boolean {
  return name.split(/[\s,]/, 1)[0]?.localeCompare(word, 'en', { sensitivity: 'base' }) === 0
}

/** A whole name comes first, and of "Lead" and "Lead Two" the longer one. A first name must be one member's alone. */
function readingAt(text: string, from: number, members: Person[]): Reading | null {
  const named = members.filter(({ name }) => standsAt(text, from + 1, name))
  const longest = Math.max(0, ...named.map(({ name }) => name.length))
  if (longest > 0)
    return { from, to: from + 1 + longest, people: named.filter(({ name }) => name.length === longest), reaches: true }
  WORD.lastIndex = from + 1
  const word = WORD.exec(text)?.[0]
  if (word === undefined) return null
  const to = from + 1 + word.length
  const people = members.filter((member) => hasFirstName(member, word))
  if (people.length === 0 && CODE_AFTER.test(text.slice(to, to + 3))) return null
  return { from, to, people, reaches: people.length === 1 }
}

function readingsOf(text: string, members: Person[]): Reading[] {
  const readings: Reading[] = []
  for (const { 0: found, index: from } of text.matchAll(CODE_OR_AT)) {
    const reading = found === '@' && from >= (readings.at(-1)?.to ?? 0) && readingAt(text, from, members)
    if (reading) readings.push(reading)
  }
  return readings
}

/** Each `@` that a member's whole name follows, or a first name that only one member has. */
export function findMentions(text: string, members: Person[]): Mention[] {
  return readingsOf(text, members).filter(({ reaches }) => reaches)
}

/** A sentence for the writer about each name that reaches nobody. */
export function mentionWarnings(text: string, members: Person[]): string[] {
  const warnings = readingsOf(text, members)
    .filter(({ reaches }) => !reaches)
    .map(({ from, to, people }) => {
      const why =
        people.length > 0
          ? `${listOf(people.map(({ name }) => name))} share that first name. Write the whole name.`
          : 'no member has that name.'
      return `${text.slice(from, to)} reaches nobody: ${why}`
    })
  return [...new Set(warnings)].slice(0, MOST_WARNINGS)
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
