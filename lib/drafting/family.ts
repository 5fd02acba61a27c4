import { stemmer } from 'stemmer'
import type { Brief } from '@/lib/drafting/request/brief'
import { readInstruction } from '@/lib/drafting/request/instruction'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import type { Snapshot } from '@/lib/repo/snapshot'
import { baseOf, extensionOf, folderOf, inFolder, nameOf } from '@/lib/text/paths'
import { isCommonWord, sharedCount, stemsOf, wordsOf } from '@/lib/text/words'
import { sourcePaths } from './paths'

/** A folder of like things, such as providers or commands: a file each, or a folder each with a main file. */
export interface Family {
  folder: string
  /** What its members are: the folder's name, or the word that their own names end in. */
  kind: string
  nested: boolean
  members: string[]
}

export interface Newcomer {
  /** Its members are in order of how well they would serve as a model. */
  family: Family
  /** The words of its own name. */
  words: string[]
  /** The member that the request names, where it extends one instead of adding one. */
  extended: string | undefined
  /** The member that the request likens it to. */
  cited: string | undefined
}

const FEWEST_MEMBERS = 3
const MAIN_FILE = /^(?:index|mod|__init__)$/
const PROPER_NAME = /(?<= (?:for|to|from|with|via|an?) )[A-Z][a-z]\w+/
const OTHER_NAMES = new Map([
  ['command', 'cmd'],
  ['endpoint', 'controllers routes handlers'],
])
/** Folders of these hold parts of features, not one of each. */
const NO_FAMILY =
  /^(?:src|lib|app|util|helper|type|test|core|api|view|form|field|option|set|config|error|data|file|page|model)$/

/** The file or folder that carries a member's name. */
export function memberOf(path: string, nested: boolean): string {
  return nested ? folderOf(path) : path
}

/** For "Add a Matrix provider", where providers have a folder and Matrix is not in it. */
export function newcomerOf({ instruction, query }: Brief, snapshot: Snapshot): Newcomer | null {
  if (!instruction || !/^(?:add|create|implement|introduce|support|build)$/.test(instruction.verb)) return null
  const supported =
    instruction.object === 'support' ? readInstruction(`add${instruction.rest.replace(/^ for/, '')}`) : null
  const { object, rest } = supported ?? instruction
  // In "a `git stash` command", the first word is the program.
  const described = wordsOf(object.replace(/`\w+ (?=\w)/, '')).filter((word) => !isCommonWord(word))
  const noun = stemmer(described.at(-1) ?? '')
  // A bracket interrupts the object, so its last word is not yet the kind of thing.
  if (NO_FAMILY.test(noun) || /^ \([^)]*\) \w/.test(rest)) return null
  const nouns = new Set([noun, ...stemsOf(OTHER_NAMES.get(noun) ?? '')])

  const ranked = snapshot.locate(query, 20).files
  const scoreOf = (path: string): number => ranked.find((file) => file.path === path)?.score ?? 0
  const weight = ({ folder, members }: Family): number =>
    sharedCount(stemsOf(folder), stemsOf(object + rest)) +
    Math.max(...members.map(scoreOf)) +
    Math.min(members.length, 20) / 20
  const properName = PROPER_NAME.exec(rest)?.[0]
  const bestOf = (families: Family[]): Family | undefined =>
    families.filter(({ kind }) => sharedCount(stemsOf(kind), nouns) > 0).toSorted((a, b) => weight(b) - weight(a))[0]
  // A shared ending is weaker evidence than a folder, so it takes a name such as "Nushell" to be one more of them.
  const isNamed = PROPER_NAME.test(` for ${object}`) || properName !== undefined
  const families = familiesOf(snapshot)
  const outer = bestOf(families) ?? (isNamed ? bestOf(familiesByEnding(families)) : undefined)
  if (!outer) return null
  const family = familyWithin(outer, wordsOf(object).slice(0, -2), families)

  const kind = new Set([...stemsOf(family.folder), ...nouns])
  const ownWords = (text: string): string[] =>
    wordsOf(text).filter((word) => !kind.has(stemmer(word)) && !/^(?:index|base|mod|init|abstract|files)$/.test(word))
  // In "a dev server middleware", the words up to "server" say where it goes and not what it does.
  const above = stemsOf(folderOf(family.folder))
  const qualities = described.slice(described.findLastIndex((word) => above.has(stemmer(word))) + 1)
  const purpose = phrasesOf(rest.replace(/^ (?:that|which|to) \w+ /, ' ').replace(/['’]s\b/g, ' of'))[0] ?? ''
  const words = [
    family === outer ? '' : (wordsOf(object).at(-2) ?? ''),
    /[A-Z`]/.test(object) ? described.join(' ') : '',
    rest.startsWith(' for ') ? (properName ?? '') : '',
    qualities.join(' '),
    properName ?? '',
    // One that "shows the Racket version" is named for Racket.
    /^[A-Z][a-z]\w+(?= [a-z])/.exec(purpose)?.[0] ?? purpose,
    described.join(' '),
  ]
    .map(ownWords)
    .find(({ length }) => length > 0)
    ?.slice(0, 3)
  const nameWords = (path: string): string[] => ownWords(baseOf(memberOf(path, family.nested)))
  const peers = family.members.filter((path) => nameWords(path).length > 0)
  const target = stemsOf(
    `${properName && rest.startsWith(' for ') ? '' : object} ${words?.join(' ') ?? ''} ${rest.startsWith(' to the ') ? rest : ''}`,
  )
  const isNamedIn = (stems: Set<string>, path: string): boolean =>
    nameWords(path).every((word) => stems.has(stemmer(word)))
  if (!words || peers.length < 2) return null

  // The best model is one that the request names, and otherwise one of ordinary size.
  const sizeOf = (path: string): number => snapshot.file(path)?.size ?? 0
  const median = peers.map(sizeOf).toSorted((a, b) => a - b)[Math.floor(peers.length / 2)] ?? 0
  const cited = /\b(?:like|similar to|same as|based on|modell?ed on) .{1,60}/i.exec(query)?.[0] ?? ''
  const definers = symbolsIn(cited).flatMap((symbol) => snapshot.definitionsOf(symbol).map(({ path }) => path))
  const isCited = (path: string): number => Number(definers.includes(path) || isNamedIn(stemsOf(cited), path))
  const members = peers.toSorted(
    (a, b) => isCited(b) - isCited(a) || Math.abs(sizeOf(a) - median) - Math.abs(sizeOf(b) - median),
  )
  const extended = peers.find((path) => isNamedIn(target, path))
  return { family: { ...family, members }, words, extended, cited: members.find(isCited) }
}

/** "A `gist search` command" is one more of the commands in `gist`. `groups` are the words before its own name. */
function familyWithin(outer: Family, groups: string[], families: Family[]): Family {
  return groups.reduce((family, group) => {
    const inside = families.filter(({ folder }) => folder === inFolder(family.folder, group))
    return inside.find(({ nested }) => nested === family.nested) ?? inside[0] ?? family
  }, outer)
}

/** Such as `bash_completions.go`, `fish_completions.go` and `zsh_completions.go`. */
function familiesByEnding(families: Family[]): Family[] {
  return families.flatMap((family) => {
    if (family.nested) return []
    const endingOf = (path: string): string[] => wordsOf(baseOf(path)).slice(1).slice(-1)
    const byEnding = new Map<string, string[]>()
    for (const path of family.members)
      for (const ending of endingOf(path)) byEnding.set(ending, [...(byEnding.get(ending) ?? []), path])
    return [...byEnding].flatMap(([kind, members]) =>
      members.length >= FEWEST_MEMBERS ? { ...family, kind, members } : [],
    )
  })
}

function familiesOf(snapshot: Snapshot): Family[] {
  const families = new Map<string, Family>()
  for (const path of sourcePaths(snapshot)) {
    const nested = path.includes('/') && (baseOf(path) === nameOf(folderOf(path)) || MAIN_FILE.test(baseOf(path)))
    const folder = nested ? folderOf(folderOf(path)) : folderOf(path)
    const key = `${folder} ${extensionOf(path)} ${String(nested)}`
    const family = families.get(key) ?? { folder, kind: nameOf(folder), nested, members: [] }
    family.members.push(path)
    families.set(key, family)
  }
  return [...families.values()].filter(({ members }) => members.length >= FEWEST_MEMBERS)
}
