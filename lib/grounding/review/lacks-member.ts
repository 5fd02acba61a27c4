import { languageOf } from '@/lib/repo/files/language'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf } from '@/lib/text/paths'

/** A name that more files define is too common to say which is meant. */
const MOST_HOMES = 4
const MOST_ANCESTORS = 12
const MOST_USERS = 25

/** The capitalised names after a class's own on the line that declares it: what it extends, mixes in or implements. */
function basesOf(text: string, line: number, name: string): string[] {
  const [head = ''] = text
    .split('\n')
    .slice(line - 1, line + 8)
    .join(' ')
    .split(/[{:] /)
  return head.slice(head.indexOf(name) + name.length).match(/\b[A-Z]\w+/g) ?? []
}

/** The files that define `owner`, if it is plain that it has no such member. None where it may have. */
export async function lacksMember(snapshot: Snapshot, owner: string, member: string): Promise<string[]> {
  const inSource = (name: string): ReturnType<Snapshot['definitionsOf']> =>
    snapshot.definitionsOf(name).filter(({ path }) => snapshot.file(path)?.group === 'source')
  const homes = [...new Set(inSource(owner).map(({ path }) => path))]
  if (homes.length === 0 || homes.length > MOST_HOMES) return []
  const escaped = (name: string): string => name.replaceAll('$', '\\$')
  const asWord = new RegExp(`(?<![\\w$])${escaped(member)}(?![\\w$])`)

  const lineage = new Set([owner])
  let hasOutsideBase = false
  for (const name of lineage) {
    const definitions = inSource(name).slice(0, MOST_HOMES)
    hasOutsideBase ||= definitions.length === 0
    for (const { path, line } of definitions) {
      const text = (await snapshot.read(path)) ?? ''
      if (asWord.test(text)) return []
      for (const base of basesOf(text, line, name)) if (lineage.size < MOST_ANCESTORS) lineage.add(base)
    }
  }

  // Methods may be attached from another file, and a library's base class shows only in how it is used.
  const definers = inSource(member).map(({ path }) => path)
  const isBeside = (path: string): boolean => homes.some((home) => folderOf(home) === folderOf(path))
  if (definers.some((path) => languageOf(path) === 'go' && isBeside(path))) return []
  const receiver = hasOutsideBase && definers.length === 0 ? '' : `\\b${escaped(owner)}`
  const asUse = new RegExp(`${receiver}\\??(?:\\.|::|->)${escaped(member)}\\b`, 'i')
  const users = new Set([
    ...definers,
    ...snapshot.locate(`${owner}.${member}`, MOST_USERS).files.map(({ path }) => path),
  ])
  const texts = await Promise.all([...users].slice(0, MOST_USERS).map(snapshot.read))
  return texts.some((text) => asUse.test(text ?? '')) ? [] : homes
}
