import type { Brief } from '@/lib/drafting/request/brief'
import type { Addition } from '@/lib/repo/precedents/forecast'
import type { Snapshot } from '@/lib/repo/snapshot'
import { baseOf, extensionOf, inFolder, nameOf } from '@/lib/text/paths'
import { code } from '@/lib/text/wording'
import type { ChosenFile } from './chosen-file'
import { changeWords, memberName, newThingWords } from './new-name'
import { isFree } from './new-path'
import { nextMigration } from './schema-files'

const MOST_IN_A_FOLDER = 4

/** The next of a numbered series, in the form of the last. */
function nextNumbered({ members, isNested, model }: Addition, brief: Brief, createdAt: string): ChosenFile[] {
  const series = members.filter((member) => /^(?:V|Version)?\d/.test(nameOf(member)))
  const last = series.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1) ?? ''
  // A migration may come as a pair, up and down.
  const files = isNested
    ? model.files.map((path) => `${last}/${nameOf(path)}`)
    : series.filter((member) => baseOf(member) === baseOf(last))
  return files.flatMap((previous) => {
    const path = nextMigration(previous, changeWords(brief), createdAt)
    const why = `is the next after ${code(previous)}`
    return path ? { path, intent: 'create', role: 'schema', model: previous, why } : []
  })
}

/** The files of one more member of a place, named as the others are. `words` name it, where the request is explicit. */
export function newFiles(
  addition: Addition,
  brief: Brief,
  createdAt: string,
  snapshot: Snapshot,
  words = newThingWords(brief, addition),
): ChosenFile[] {
  const { folder, members, isNested, model } = addition
  const free = (files: ChosenFile[]): ChosenFile[] => files.filter(({ path }) => isFree(path, snapshot))
  if (addition.isNumbered) return free(nextNumbered(addition, brief, createdAt))
  if (words.length === 0) return []
  const name = memberName(words, addition)
  const home = inFolder(folder, name)
  if (isNested && !isFree(home, snapshot)) return []
  const own = baseOf(model.member)
  // Of a folder's files, those count that carry its name or that its siblings have too. The rest were its own business.
  const isUsual = (inner: string): boolean =>
    inner.includes(`/${own}`) || members.filter((member) => snapshot.file(member + inner)).length > 1
  const pathFor = (like: string): string[] => {
    if (!isNested) return [home + (sharedEnding(like, members) ?? `.${extensionOf(like)}`)]
    const inner = like.slice(model.member.length)
    return isUsual(inner) || model.files.length === 1 ? [home + inner.replaceAll(`/${own}`, `/${name}`)] : []
  }
  const why = `is new, beside the others in ${code(folder || '.')}`
  return free(
    model.files.flatMap((like) =>
      pathFor(like).map((path): ChosenFile => ({ path, intent: 'create', role: 'core', model: like, why })),
    ),
  ).slice(0, MOST_IN_A_FOLDER)
}

/** Such as `.service.ts`, where several files end so. */
function sharedEnding(like: string, members: string[]): string | undefined {
  const ending = nameOf(like).slice(baseOf(like).length)
  return members.filter((member) => member.endsWith(ending)).length > 1 ? ending : undefined
}
