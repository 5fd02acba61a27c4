import { newcomerOf, type Family } from '@/lib/drafting/family'
import { baseOf } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import { code, wordsOf } from '@/lib/drafting/request/words'
import { nameOf } from '@/lib/engine/assessment/path-roles'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'
import { isFree, pathLike } from './new-path'

const MOST_REGISTRIES = 4
/** A busy file changes with everything now and then. A registry is in a share of each member's commits, and in few others. */
const REGISTRY_SHARE = 0.1
const COMMITS_A_MEMBER = 4

/** One more of a kind that has a folder, and the files that list that kind. */
export function newSibling(brief: Brief, snapshot: Snapshot): ChosenFile[] {
  const newcomer = newcomerOf(brief, snapshot)
  if (!newcomer) return []
  const { family, words, extended } = newcomer
  if (extended) {
    return [
      {
        path: extended,
        intent: 'modify',
        role: 'core',
        why: `is the one in ${code(family.folder || '.')} that the request names`,
      },
    ]
  }
  const path = siblingPath(words, family)
  if (!isFree(path, snapshot)) return []
  const why = `is new, beside the ${family.members.length} others in ${code(family.folder || '.')}`
  return [
    { path, intent: 'create', role: 'core', model: family.members[0], why },
    ...registriesOf(family, snapshot).map((registry) => ({ ...registry, needs: [path] })),
  ]
}

/** For a criterion such as "A new middleware rejects it". The headline names the file. */
export function siblingsInCriteria(brief: Brief, snapshot: Snapshot): ChosenFile[] {
  const topic = phrasesOf(brief.title).at(-1)
  for (const criterion of brief.kind === 'fix' || !topic ? [] : brief.criteria) {
    const [, kind] = /\ba new ([a-z]+)/i.exec(criterion) ?? []
    if (!kind) continue
    const instruction = { verb: 'add', object: `a ${kind}`, rest: ` for ${topic ?? ''}`, negated: false }
    const [sibling, ...registries] = newSibling({ ...brief, instruction }, snapshot)
    if (sibling?.intent === 'create') return [{ ...sibling, criteria: [criterion] }, ...registries]
  }
  return []
}

function siblingPath(words: string[], { folder, nested, members }: Family): string {
  if (nested) return pathLike([words.join('')], `${folder}/${words.join('')}`, members)
  const sharedAt = (position: number): string[] => {
    const found = members.map((member) => wordsOf(baseOf(member)).at(position) ?? '')
    return found.filter((word) => found.filter((other) => other === word).length > members.length * 0.6).slice(0, 1)
  }
  return pathLike([...new Set([...sharedAt(0), ...words, ...sharedAt(-1)])], folder, members)
}

/** Files that import most of the family, or that changed when most of it did. */
function registriesOf({ members, folder, kind }: Family, snapshot: Snapshot): ChosenFile[] {
  // Files that only share an ending change with the rest of their folder, and the file of that name gathers them.
  if (kind !== nameOf(folder)) {
    const path = pathLike([kind], folder, members)
    const why = 'has the name that the others end in'
    return snapshot.file(path) ? [{ path, intent: 'modify', role: 'wiring', why }] : []
  }
  const widespread = (related: (member: string) => string[], share: number): [string, number][] => {
    const counts = new Map<string, number>()
    for (const path of members.flatMap(related)) counts.set(path, (counts.get(path) ?? 0) + 1)
    return [...counts]
      .filter(
        ([path, count]) => count >= Math.max(2, members.length * share) && snapshot.file(path)?.group === 'source',
      )
      .toSorted((a, b) => b[1] - a[1])
  }
  const importing = widespread((member) => snapshot.importersOf(member), 0.5)
  const changing = widespread(
    (member) => snapshot.changedWith(member).flatMap(({ path, share }) => (share >= REGISTRY_SHARE ? path : [])),
    0.5,
  ).filter(
    // One commit that brought in everything is no habit.
    ([path, count]) =>
      snapshot.churn(path) >= Math.max(3, count / 2) &&
      snapshot.churn(path) <= Math.max(10, members.length) * COMMITS_A_MEMBER &&
      !members.includes(path) &&
      !importing.some(([other]) => other === path),
  )
  return [
    ...importing.map(([path, count]): ChosenFile => ({
      path,
      intent: 'modify',
      role: 'wiring',
      why: `imports ${count} of the files in ${code(folder)}`,
    })),
    ...changing.map(([path, count]): ChosenFile => ({
      path,
      intent: 'modify',
      role: 'wiring',
      why: `has changed together with ${count} of the files in ${code(folder)}`,
    })),
  ].slice(0, MOST_REGISTRIES)
}
