import { newcomerOf, type Family, type Newcomer } from '@/lib/drafting/family'
import type { Brief } from '@/lib/drafting/request/brief'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import type { Snapshot } from '@/lib/repo/snapshot'
import { nameOf } from '@/lib/text/paths'
import { code } from '@/lib/text/wording'
import type { ChosenFile } from './chosen-file'
import { pathLike } from './new-path'

const MOST_REGISTRIES = 4
/** Additions that go into an existing file, though a folder may be called flags. */
const SMALL_PART = /^(?:an? )?(?:new )?(?:option|flag|field|param\w*|argument|setting|button|hook|method|check|type)s?$/

/** One more of a kind that has a folder, where the headline or a criterion such as "A new notifier sends it" says so. */
export function askedNewcomer(brief: Brief, snapshot: Snapshot): (Newcomer & { criterion?: string }) | null {
  const inHeadline = SMALL_PART.test(brief.instruction?.object ?? '') ? null : newcomerOf(brief, snapshot)
  const topic = phrasesOf(brief.title).at(-1)
  if (inHeadline || brief.kind === 'fix' || !topic) return inHeadline
  for (const criterion of brief.criteria) {
    const [, kind] = /\ba new ([a-z]+)/i.exec(criterion) ?? []
    const instruction = { verb: 'add', object: `a ${kind ?? ''}`, rest: ` for ${topic}`, negated: false }
    const newcomer = kind && newcomerOf({ ...brief, instruction }, snapshot)
    if (newcomer && !newcomer.extended) return { ...newcomer, criterion }
  }
  return null
}

/** The files that gather a family: they import most of it, or have the name that its members end in. */
export function registriesOf({ members, folder, kind }: Family, snapshot: Snapshot): ChosenFile[] {
  const registry = (path: string, why: string): ChosenFile => ({ path, intent: 'modify', role: 'wiring', why })
  if (kind !== nameOf(folder)) {
    const path = pathLike([kind], folder, members)
    return snapshot.file(path) ? [registry(path, 'has the name that the others end in')] : []
  }
  // In Go, whoever imports one file of a folder imports them all.
  if (members.every((member) => member === `${folder}/${nameOf(member)}` && member.endsWith('.go'))) return []
  const counts = new Map<string, number>()
  for (const path of members.flatMap((member) => snapshot.importersOf(member)))
    counts.set(path, (counts.get(path) ?? 0) + 1)
  return [...counts]
    .filter(([path, count]) => count >= Math.max(2, members.length / 2) && snapshot.file(path)?.group === 'source')
    .toSorted((a, b) => b[1] - a[1])
    .slice(0, MOST_REGISTRIES)
    .map(([path, count]) => registry(path, `imports ${count} of the files in ${code(folder)}`))
}
