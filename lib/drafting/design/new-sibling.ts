import { stemmer } from 'stemmer'
import { baseOf, extensionOf, nameOf, sourcePaths } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { readInstruction } from '@/lib/drafting/request/instruction'
import { code, isCommonWord, sharedCount, stemsOf, wordsOf } from '@/lib/drafting/request/words'
import { phrasesOf } from '@/lib/drafting/research/key-terms'
import { folderOf } from '@/lib/engine/assessment/path-roles'
import type { RankedFile, Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'
import { isFree, pathLike } from './new-path'

/** A folder of like things, such as providers or commands: a file each, or a folder each with a file of its name. */
interface Family {
  folder: string
  nested: boolean
  members: string[]
}

const FEWEST_MEMBERS = 3
const MOST_REGISTRIES = 3
/** Folders of these hold parts of features, not one of each. */
const NO_FAMILY =
  /^(?:src|lib|app|util|helper|type|test|core|api|view|form|field|option|set|config|error|data|file|page|model)$/

/** For "Add a Matrix provider" where providers have a folder: a new one like them, and the files that list them. */
export function newSibling(brief: Brief, candidates: RankedFile[], snapshot: Snapshot): ChosenFile[] {
  const { instruction } = brief
  if (!instruction || !/^(?:add|create|implement|introduce|support|build)$/.test(instruction.verb)) return []
  const supported =
    instruction.object === 'support' ? readInstruction(`add${instruction.rest.replace(/^ for/, '')}`) : null
  const { object, rest } = supported ?? instruction
  const described = wordsOf(object).filter((word) => !isCommonWord(word))
  const noun = stemmer(described.at(-1) ?? '')
  const asked = stemsOf(object + rest)
  if (NO_FAMILY.test(noun)) return []

  const rankOf = (path: string): number => candidates.find((file) => file.path === path)?.score ?? 0
  const families = familiesOf(snapshot).filter(({ folder }) => stemsOf(nameOf(folder)).has(noun))
  const weight = ({ folder, members }: Family): number =>
    sharedCount(stemsOf(folder), asked) + Math.max(...members.map(rankOf)) + Math.min(members.length, 20) / 20
  const [family] = families.toSorted((a, b) => weight(b) - weight(a))
  if (!family) return []

  const kind = stemsOf(family.folder)
  const ownWords = (words: string[]): string[] => words.filter((word) => !kind.has(stemmer(word)))
  const words = [described, wordsOf(phrasesOf(rest)[0] ?? '')]
    .map(ownWords)
    .find(({ length }) => length > 0)
    ?.slice(0, 3)
  if (!words) return []
  const isExtended = family.members.some((member) => {
    const own = stemsOf(ownWords(wordsOf(baseOf(member))).join(' '))
    return own.size > 0 && sharedCount(own, stemsOf(object + (rest.startsWith(' to ') ? rest : ''))) === own.size
  })
  const registries = registriesOf(family, snapshot)
  const peers = family.members.filter(
    (path) =>
      !registries.some((registry) => registry.path === path) &&
      ownWords(wordsOf(baseOf(path))).length > 0 &&
      !/^(?:index|base|mod|__init__)$/i.test(baseOf(path)),
  )
  const [model] = peers.toSorted((a, b) => rankOf(b) - rankOf(a) || snapshot.churn(b) - snapshot.churn(a))
  const path = siblingPath(words, family)
  if (isExtended || !model || !isFree(path, snapshot)) return []

  return [
    {
      path,
      intent: 'create',
      role: 'core',
      model,
      why: `is new, beside the ${peers.length} others in ${code(family.folder)}`,
    },
    ...registries.map((registry) => ({ ...registry, needs: [path] })),
  ]
}

function familiesOf(snapshot: Snapshot): Family[] {
  const families = new Map<string, Family>()
  for (const path of sourcePaths(snapshot)) {
    const nested = baseOf(path) === nameOf(folderOf(path))
    const folder = nested ? folderOf(folderOf(path)) : folderOf(path)
    const key = `${folder} ${extensionOf(path)} ${String(nested)}`
    const family = families.get(key) ?? { folder, nested, members: [] }
    family.members.push(path)
    families.set(key, family)
  }
  return [...families.values()].filter(({ members }) => members.length >= FEWEST_MEMBERS)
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
function registriesOf({ members, folder }: Family, snapshot: Snapshot): ChosenFile[] {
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
  const changing = widespread((member) => snapshot.changedWith(member).map(({ path }) => path), 0.5).filter(
    ([path]) => !members.includes(path) && !importing.some(([other]) => other === path),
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
