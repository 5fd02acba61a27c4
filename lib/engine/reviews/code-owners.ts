import type { Person } from '@/lib/engine/plan/person'
import { patternsMeet, readPattern } from '@/lib/text/path-pattern'
import { EXCEPT } from './guarded-paths'

const SECTION = /^\^?\[([^\]]+)\](?:\[\d+\])?(?:\s+(.*))?$/

/** One line of a CODEOWNERS file. */
export interface OwnersEntry {
  pattern: string
  /** As written: `@name`, `@organisation/team` or an address. */
  owners: string[]
  /** GitLab's sections do not override each other. Empty before the first. */
  section: string
}

export function ownersEntries(text: string): OwnersEntry[] {
  let section = { name: '', owners: [] as string[] }
  return text.split('\n').flatMap((line) => {
    const content = line.replace(/(^|\s)#.*/, '').trim()
    const [, name, usual] = SECTION.exec(content) ?? []
    if (name !== undefined) section = { name: name.toLowerCase(), owners: usual?.split(/\s+/) ?? [] }
    if (content === '' || name !== undefined) return []
    const [pattern = '', ...owners] = content.split(/(?<!\\)\s+/)
    return {
      pattern: pattern.replace(/\\([ #[\]])/g, '$1'),
      owners: owners.length > 0 ? owners : section.owners,
      section: section.name,
    }
  })
}

const squashed = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** The one member whose address this is, or whose name or address a handle spells. A team is nobody. */
export function memberNamed<Member extends Person & { email: string }>(
  owner: string,
  members: Member[],
): Member | null {
  const handle = /^@[^/@]+$/.test(owner) ? squashed(owner) : ''
  const [only, another] = members.filter(({ name, email }) =>
    handle === ''
      ? email.toLowerCase() === owner.toLowerCase()
      : [name, email.split('@')[0] ?? ''].map(squashed).includes(handle),
  )
  return another ? null : (only ?? null)
}

/**
 * One rule for each set of members. In CODEOWNERS the last line that fits a path decides, while every rule applies, so a
 * later line with other owners becomes an exception.
 */
export function rulesFromOwners(
  entries: OwnersEntry[],
  memberIdOf: (owner: string) => string | null,
): { paths: string[]; memberIds: string[] }[] {
  const rules = new Map<string, { paths: string[]; memberIds: string[]; section: string }>()
  for (const { pattern, owners, section } of entries) {
    const memberIds = [...new Set(owners.flatMap((owner) => memberIdOf(owner) ?? []))].sort()
    const key = JSON.stringify([section, memberIds])
    const read = readPattern(pattern)
    for (const [otherKey, other] of rules) {
      if (otherKey === key || other.section !== section) continue
      if (other.paths.some((path) => !path.startsWith(EXCEPT) && patternsMeet(readPattern(path), read)))
        other.paths.push(EXCEPT + pattern)
    }
    if (memberIds.length > 0) rules.set(key, { paths: [...(rules.get(key)?.paths ?? []), pattern], memberIds, section })
  }
  return [...rules.values()].map(({ paths, memberIds }) => ({ paths, memberIds }))
}
