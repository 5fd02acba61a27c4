import type { Snapshot } from '@/lib/repo/snapshot'
import { nameOf } from '@/lib/text/paths'
import type { ChosenFile } from './chosen-file'
import { isFree } from './new-path'

const PATH =
  /(?<![\w/:.@~-])(?:\.\/)?((?:[\w.@[\]-]+\/)*[\w.[\]-]*\w\.[A-Za-z]\w{0,7}|(?:[\w-]+\/)*(?:Docker|Make)file)(?![\w/(])/g
const MOST_NAMED = 12

/** Files that the request's sentences name. Those in code and traces are left to the search. */
export function namedFiles(prose: string, snapshot: Snapshot): ChosenFile[] {
  const files: ChosenFile[] = []
  for (const { 0: whole, 1: mention = '', index } of [...prose.matchAll(PATH)].slice(0, 100)) {
    const before = prose.slice(Math.max(0, index - 40), index).replace(/[`"']/g, '')
    const after = prose.slice(index + whole.length, index + whole.length + 12).replace(/[`"']/g, '')
    if (/\b(?:like|as in|see|similar to|modell?ed on|unlike|e\.g\.) $/i.test(before)) continue
    const [path, ...others] = snapshot.file(mention)
      ? [mention]
      : snapshot.files.map((file) => file.path).filter((each) => each.endsWith(`/${mention}`))
    const why = 'is named in the request'

    if (path && others.length === 0) {
      const file = snapshot.file(path)
      // A bare "config.json" is as often the user's own file as the repository's.
      const isOurs =
        mention.includes('/') ||
        file?.group === 'source' ||
        /\b(?:in|to|from|update|edit|change|remove|delete) (?:the )?$/i.test(before)
      const isDeleted =
        /\b(?:remove|delete|drop) (?:the )?(?:(?:unused|old|obsolete|legacy|file) )*$/i.test(before) &&
        /^(?:[.,;\n]|$| (?:and|as|since|because|file|now)\b)/.test(after)
      if (isOurs && file?.group !== 'test')
        files.push({ path, intent: isDeleted ? 'delete' : 'modify', role: 'core', why })
    } else if (!path && isNewPath(mention, before) && isFree(mention, snapshot)) {
      files.push({ path: mention, intent: 'create', role: 'core', why })
    }
  }
  return files.slice(0, MOST_NAMED)
}

function isNewPath(mention: string, before: string): boolean {
  const isInside = mention.length < 200 && mention.split('/').every((part) => !/^\.+$|^\.git$/i.test(part))
  const looksLikeFile = mention.includes('/') || /^[A-Z_]+\.md$|^(?:Docker|Make)file$/.test(nameOf(mention))
  return (
    isInside &&
    looksLikeFile &&
    /\b(?:add|create|new|write) (?:an? |the )?(?:new )?(?:(?:file|module) )?$/i.test(before)
  )
}
