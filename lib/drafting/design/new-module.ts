import {
  extensionOf,
  inFolder,
  isAside,
  isCode,
  languageOf,
  LANGUAGES,
  nameOf,
  nearness,
  sourcePaths,
} from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { isCommonWord, wordsOf } from '@/lib/drafting/request/words'
import { phrasesOf } from '@/lib/drafting/research/key-terms'
import type { Research } from '@/lib/engine/artifacts/research'
import { folderOf } from '@/lib/engine/assessment/path-roles'
import { attachKindOf, attachPoints } from '@/lib/grounding/attach-points'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { ChosenFile } from './chosen-file'
import { isFree, namedLike, pathLike } from './new-path'

const ENTRY = /^(?:main|app|application|server|index|cli|lib|program|__main__|__init__)\.\w+$/i
const SERVED = /\b(?:endpoints?|api|routes?|pages?|webhooks?|urls?|dashboard|GET|POST)\b/i

/** Up to three words that name what is being added. */
export function featureWords({ instruction, title }: Brief): string[] {
  const isAboutActor = /^(?:let|allow|enable)$/.test(instruction?.verb ?? '')
  const phrases = phrasesOf(title).map((phrase) => wordsOf(phrase).filter((word) => !isCommonWord(word)))
  const words = isAboutActor ? phrases.flat().slice(1, 3) : (phrases[0] ?? [])
  return words.filter((word) => /^[a-z][a-z\d]{0,24}$/.test(word)).slice(0, 3)
}

/** A new file beside `near`, or else where the repository keeps its code. Null if its name is taken. */
export function newModule(
  words: string[],
  near: string | undefined,
  hints: string,
  research: Research | null,
  snapshot: Snapshot,
): ChosenFile | null {
  const sources = sourcePaths(snapshot)
  const name = words.length > 0 ? words : ['feature']
  const anchor = near && isCode(near) ? near : sources.toSorted((a, b) => snapshot.churn(b) - snapshot.churn(a))[0]
  const folder = folderOf(anchor ?? '')
  const neighbours = sources.filter(
    (path) => folderOf(path) === folder && languageOf(path) === languageOf(anchor ?? '') && extensionOf(path) !== 'h',
  )
  const path = neighbours.length > 0 ? pathLike(name, folder, neighbours) : firstSource(name, hints, research)
  if (!isFree(path, snapshot)) return null
  const why = sources.length > 0 ? 'is new, since no file does this yet' : 'is the first source file'
  return { path, intent: 'create', role: 'core', why }
}

/** In the language that the request or the stack names. With neither it is TypeScript, and the approach says so. */
function firstSource(words: string[], hints: string, research: Research | null): string {
  const extension = LANGUAGES[languageNamed(hints, research) ?? 'TypeScript']?.[0] ?? 'ts'
  const folder = { go: '', rb: 'lib', ex: 'lib', java: 'src/main/java', kt: 'src/main/kotlin' }[extension] ?? 'src'
  return inFolder(folder, `${namedLike(words, [], extension)}.${extension}`)
}

export function languageNamed(text: string, research: Research | null): string | undefined {
  const said = [...(research?.stack.map(({ name }) => name) ?? []), ...text.split(/[\s,.;:()]+/).slice(1)]
  return said.flatMap(
    (word) =>
      Object.keys(LANGUAGES).find((name) => name === word || (name.length > 2 && name.toLowerCase() === word)) ?? [],
  )[0]
}

/** Where code with no precedent is reached from: routes if it is served, otherwise an entry point. The gate knows both. */
export function placeToAttach(prose: string, snapshot: Snapshot): { path: string; why: string } | null {
  const paths = attachPoints(snapshot)
    .filter(({ kind, path }) => kind === 'routes' && isCode(path) && !isAside(path))
    .map(({ path }) => path)
  const routes = paths.find((path) => !ENTRY.test(nameOf(path)))
  const entry = paths.find((path) => ENTRY.test(nameOf(path)))
  if (routes && (SERVED.test(prose) || !entry))
    return { path: routes, why: 'routes requests, so the new code is reached from it' }
  return entry ? { path: entry, why: 'is an entry point, so the new code can be reached from it' } : null
}

/** The innermost manifest above a source file. */
export function manifestNear(path: string, snapshot: Snapshot): string | undefined {
  const suits = (manifest: string): number => Number(manifest.endsWith('package.json') === /\.[jt]sx?$/.test(path))
  return snapshot.files
    .map((file) => file.path)
    .filter(
      (each) => (!each.includes('/') || path.startsWith(`${folderOf(each)}/`)) && attachKindOf(each) === 'manifest',
    )
    .toSorted(
      (a, b) => nearness(b, path) - nearness(a, path) || suits(b) - suits(a) || snapshot.churn(b) - snapshot.churn(a),
    )[0]
}
