import { stemmer } from 'stemmer'
import { placedInside } from '@/lib/drafting/confine'
import { isCode, nearness, sourcePaths } from '@/lib/drafting/paths'
import { languageNameOf, LANGUAGES } from '@/lib/text/languages'
import type { Brief } from '@/lib/drafting/request/brief'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import type { Research } from '@/lib/engine/artifacts/research'
import { externalServicesIn, type ExternalService } from '@/lib/engine/assessment/external-services'
import { attachKindOf } from '@/lib/grounding/attach-points'
import type { Snapshot } from '@/lib/repo/snapshot'
import { extensionOf, folderOf, inFolder, nameOf } from '@/lib/text/paths'
import { isCommonWord, stemsOf, wordsOf } from '@/lib/text/words'
import type { ChosenFile } from './chosen-file'
import { isFree, namedLike, pathLike } from './new-path'

const ENTRY = /^(?:main|app|application|server|index|cli|lib|program|__main__|__init__)\.\w+$/i
const IMPORT_LINE = /^[ \t]*(?:import|from \S+ import|use|using|#include|"[\w./-]+"$).*|\brequire\b.*|^\} from .*/gm
const MODULE =
  /^(?:an? )(?:new |separate )*((?:[\w-]+ ){0,3})(?:module|package)$|^an? (?:new|separate) ((?:[\w-]+ ){0,3})(?:file|class|service|component)$/
const TYPED = /\b(?:cli|commands?|flags?|terminal)\b/i
const SERVED = /\b(?:endpoints?|api|routes?|pages?|webhooks?|urls?|dashboard|GET|POST)\b/i
const EDITING =
  /^(?:use|replace|rename|remove|change|update|move|switch|improve|simplify|refactor|avoid|prevent|hide|make)$/

/** Where the request brings in something that has no precedent and no word in the code, that gets a file of its own. */
export async function newGround(
  existing: ChosenFile[],
  brief: Brief,
  isUnmatched: boolean,
  research: Research | null,
  snapshot: Snapshot,
): Promise<ChosenFile[] | null> {
  if (existing.length > 0 && brief.kind === 'fix') return null
  const unknown = await unknownWords(brief.title, snapshot)
  const service = await newService(brief.title, unknown, research, snapshot)
  const words = featureWords(brief, unknown)
  const isEdit = EDITING.test(brief.instruction?.verb ?? '')
  const isFeature = isUnmatched && !isEdit && words.some((word) => unknown.includes(word))
  const isSurveyed = (brief.survey?.flows.length ?? 0) > 1 && !isEdit
  if (existing.length > 0 && !service && !isFeature && !isSurveyed && !asksForModule(brief)) return null

  const hasHost = isCode(existing[0]?.path ?? '') || !isSurveyed
  const isAdrift = (isUnmatched && !isEdit) || existing.length === 0 || !hasHost
  const place = isAdrift ? placeToAttach(brief.prose, snapshot) : null
  const hosts: ChosenFile[] = place ? [{ ...place, intent: 'modify', role: 'wiring' }] : existing
  const name = service ? [...wordsOf(service.name.toLowerCase()), place ? 'integration' : 'client'] : words
  const created = newModule(name, hosts[0]?.path, brief.prose, research, snapshot)
  if (!created) return hosts

  const manifest = service || hosts.length === 0 ? manifestNear(created.path, snapshot) : undefined
  const why = service ? `has no ${service.name} client yet` : 'declares the project that the new file joins'
  const using = hosts.map((host, index) => (index === 0 ? { ...host, needs: [created.path] } : host))
  return [
    ...(service && !place ? [...using, created] : [created, ...using]),
    ...(manifest ? [{ path: manifest, intent: 'modify', role: 'companion', why } satisfies ChosenFile] : []),
  ]
}

/** Words of a sentence that no source file has in its name or its text. */
async function unknownWords(sentence: string, snapshot: Snapshot): Promise<string[]> {
  const inPaths = stemsOf(sourcePaths(snapshot).join(' '))
  const unknown: string[] = []
  for (const word of new Set(sentence.toLowerCase().match(/\b[a-z][a-z\d]+\b/g))) {
    if (isCommonWord(word) || inPaths.has(stemmer(word))) continue
    const { source } = snapshot.locate(word).groups
    const texts = await Promise.all(source.map(({ path }) => snapshot.read(path)))
    if (!texts.some((text) => text?.toLowerCase().includes(word.replace(/(?<=...)(?:ing|ed|es|s|ly|e|y)$/, ''))))
      unknown.push(word)
  }
  return unknown
}

/** The service that the headline brings in. A store that only a comment mentions is still new. */
async function newService(
  title: string,
  unknown: string[],
  research: Research | null,
  snapshot: Snapshot,
): Promise<ExternalService | undefined> {
  const inStack = externalServicesIn(research?.stack.map(({ name }) => name).join(' ') ?? '')
  for (const service of externalServicesIn(title)) {
    const word = service.name.toLowerCase()
    if (unknown.includes(word)) return service
    if (!service.stores || inStack.includes(service)) continue
    const paths = snapshot.locate(word).groups.source.map(({ path }) => path)
    const texts = await Promise.all(paths.map((path) => snapshot.read(path)))
    const imports = texts.flatMap((text) => text?.match(IMPORT_LINE) ?? [])
    if (![...sourcePaths(snapshot), ...imports].some((text) => text.toLowerCase().includes(word))) return service
  }
  return undefined
}

/** Whether the headline asks in so many words for code in a new place. */
function asksForModule({ instruction, kind }: Brief): boolean {
  return kind === 'addition' && MODULE.test(instruction?.object ?? '')
}

/** Up to three words that name what is being added. */
function featureWords({ instruction, title, survey }: Brief, unknown: string[]): string[] {
  const namesIn = (text: string): string[][] =>
    phrasesOf(text).map((phrase) => wordsOf(phrase).filter((word) => /^[a-z][a-z\d]{1,24}$/.test(word)))
  const [, ...own] = MODULE.exec(instruction?.object ?? '') ?? []
  const purpose = instruction?.rest.replace(/^ (?:(?:that|which|to) \w+|for \w+ing(?= ))/, '') ?? ''
  const [given] = namesIn(`the ${survey?.name ?? (own.length > 0 ? own.join('') || purpose : '')}`)
  if (given?.length) return given.slice(0, 3)
  if (!instruction || !/^(?:let|allow|enable)$/.test(instruction.verb))
    return namesIn(title.replace(/^\w+ (?=(?:the|an?) )/, ''))[0]?.slice(0, 3) ?? []
  // After "Let admins" or "Allow an admin to" comes a verb, and then the thing.
  const action = instruction.rest.startsWith(' to ')
    ? instruction.rest.slice(4)
    : `${instruction.object}${instruction.rest}`.replace(/^(?:an? |the )?\S+ /, '')
  const [first = '', ...others] = action.split(' ')
  const things = namesIn(`the ${others.join(' ')}`)
  const thing = things.flat().findLast((word) => unknown.includes(word)) ?? things[0]?.at(-1)
  const verb = namesIn(`the ${first}`)[0]?.[0]
  return [thing, verb].filter((word) => word !== undefined)
}

/** A new file beside `near`, or else where the repository keeps its code. Null if its name is taken. */
function newModule(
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
    (path) =>
      folderOf(path) === folder && languageNameOf(path) === languageNameOf(anchor ?? '') && extensionOf(path) !== 'h',
  )
  const path =
    neighbours.length > 0
      ? pathLike(name, folder, neighbours)
      : placedInside(snapshot, firstSource(name, hints, research))
  if (!isFree(path, snapshot)) return null
  const why = sources.length > 0 ? 'is new, since no file does this yet' : 'is the first source file'
  return { path, intent: 'create', role: 'core', why }
}

/** In the language that the request or the stack names. With neither it is TypeScript, and the approach says so. */
function firstSource(words: string[], hints: string, research: Research | null): string {
  const language = languageNamed(hints, research)
  const extension = LANGUAGES.find(({ name }) => name === language)?.extensions[0] ?? 'ts'
  const folder = { go: '', rb: 'lib', ex: 'lib', java: 'src/main/java', kt: 'src/main/kotlin' }[extension] ?? 'src'
  return inFolder(folder, `${namedLike(words, [], extension)}.${extension}`)
}

export function languageNamed(text: string, research: Research | null): string | undefined {
  const said = [...(research?.stack.map(({ name }) => name) ?? []), ...text.split(/[\s,.;:()]+/).slice(1)]
  return said.flatMap(
    (word) =>
      LANGUAGES.map(({ name }) => name).find(
        (name) => name === word || (name.length > 2 && name.toLowerCase() === word),
      ) ?? [],
  )[0]
}

/** Where code with no precedent is reached from: routes if it is served, otherwise an entry point. The gate knows both. */
function placeToAttach(prose: string, snapshot: Snapshot): { path: string; why: string } | null {
  const paths = sourcePaths(snapshot).filter((path) => attachKindOf(path) === 'routes')
  const routed = new Set(paths)
  // The file that gathers the other routes is where one more is added.
  const weight = (path: string): number =>
    (1 + snapshot.importsOf(path).filter((each) => routed.has(each)).length + Math.log1p(snapshot.churn(path))) /
    path.split('/').length
  const byWeight = paths.toSorted((a, b) => weight(b) - weight(a))
  const isEntry = (path: string): boolean => ENTRY.test(nameOf(path)) && !/rout|controller/i.test(path)
  const routes = byWeight.find((path) => !isEntry(path))
  // A command line is the way in only for what is typed there.
  const entries = byWeight.filter(isEntry)
  const entry = entries.find((path) => nameOf(path).startsWith('cli.') === TYPED.test(prose)) ?? entries[0]
  if (routes && (SERVED.test(prose) || !entry))
    return { path: routes, why: 'routes requests, so the new code is reached from it' }
  return entry ? { path: entry, why: 'is an entry point, so the new code can be reached from it' } : null
}

/** The innermost manifest above a source file. */
function manifestNear(path: string, snapshot: Snapshot): string | undefined {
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
