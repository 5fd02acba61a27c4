import { isCode } from '@/lib/drafting/paths'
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
  const likes = isNested ? usualFiles(addition, snapshot) : model.files
  const pathFor = (like: string): string =>
    home + (isNested ? innerPath(like, model.member, name) : (sharedEnding(like, members) ?? `.${extensionOf(like)}`))
  const why = `is new, beside the others in ${code(folder || '.')}`
  return free(
    likes.map((like): ChosenFile => ({ path: pathFor(like), intent: 'create', role: 'core', model: like, why })),
  ).slice(0, MOST_IN_A_FOLDER)
}

/** A file's path inside its member, as it would be in a member of another name. */
function innerPath(path: string, member: string, name: string): string {
  const own = baseOf(member)
  return path
    .slice(member.length)
    .replaceAll(`/${own}`, `/${name}`)
    .replaceAll(`_${own}.`, `_${name}.`)
    .replaceAll(`-${own}.`, `-${name}.`)
}

/** The files of the model's folder that one more needs too, the largest code first. The rest were its own business. */
function usualFiles({ members, model }: Addition, snapshot: Snapshot): string[] {
  const holdersOf = (path: string): number =>
    members.filter((member) => snapshot.file(member + innerPath(path, model.member, baseOf(member)))).length
  const carriesName = (path: string): boolean => innerPath(path, model.member, '') !== path.slice(model.member.length)
  const usual = snapshot.files
    .filter(({ path, group, size }) => path.startsWith(`${model.member}/`) && group === 'source' && size > 0)
    .map(({ path, size }) => ({ path, size, holders: holdersOf(path) }))
    // A member may have begun before today's layout, so what most have now counts too.
    .filter(({ path, holders }) =>
      model.files.includes(path) ? holders > 1 || carriesName(path) : holders * 2 > members.length,
    )
    .toSorted((a, b) => Number(isCode(b.path)) - Number(isCode(a.path)) || b.size - a.size)
  return usual.length > 0 || model.files.length > 1 ? usual.map(({ path }) => path) : model.files
}

/** Such as `.service.ts`, where several files end so. */
function sharedEnding(like: string, members: string[]): string | undefined {
  const ending = nameOf(like).slice(baseOf(like).length)
  return members.filter((member) => member.endsWith(ending)).length > 1 ? ending : undefined
}
