import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import { readPaths } from '@/lib/formats/unit-fields'
import { folderOf, inFolder, nameOf } from '@/lib/text/paths'
import { lastLineIn, pathIn, withPlainPaths } from './path-shape'

const DOUBT = /\b(?:or|if|may|maybe|likely|possibly|optional(?:ly)?|tbd|wherever|equivalent|generated)\b/i
/** Said of what a program makes as it runs, which no commit holds. */
const AT_RUNTIME =
  /(?:\((?:at )?|(?:created|made|written) at )run ?time\b|\((?:(?:git-?)?ignored|untracked|not (?:tracked|committed))\b|\b(?:created|made) (?:when|on first|by the)\b/i
const LABEL = /^[*_]{0,2}([a-z][a-z /]{0,30}(?:\([^()]{0,40}\))?)[*_]{0,2}:[*_]{0,2}(?: |$)(.*)$/is
const REMARK = /(?:\(|[—–-] )(new|create|modify|modified|edit|update|delete)(?: file)?(?:\)|[,;:]|$)/i

const MOVE = /^(?:move|moved|rename|renamed|move\/rename|rename\/move)$/i
const INTENTS: [ImportedFile['intent'], RegExp][] = [
  ['create', /^(?:created?|add|added|new|create new|add new|create tests?|new tests?)$/],
  [
    'modify',
    /^(?:modify|modified|edit|edited|updated?|changed?|extend|rewrite|overwrite|refactor|modify tests?|update tests?)$/,
  ],
  ['delete', /^(?:deleted?|removed?)$/],
  ['test', /^tests?$/],
]

/** What a label such as "Modify", "New files" or "Files to delete" says of the files under it. */
export function intentNamed(label: string): ImportedFile['intent'] {
  const words = label
    .toLowerCase()
    .replace(/\(.*/, '')
    .replace(/\b(?:files?|to|be|will|we|that|critical|key|main|existing|source)\b|[^a-z/ ]/g, '')
    .replace(/ +/g, ' ')
    .trim()
  return INTENTS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'unknown'
}

/** A line of a list of files, such as "Modify: `a.ts`, `b.ts` (why)". `above` is the intent of a label over it. */
export function listedFiles(
  given: string,
  line: number,
  above: ImportedFile['intent'] = 'unknown',
): { files: ImportedFile[]; intent: ImportedFile['intent'] } {
  const text = withPlainPaths(given)
  const [, label, value = text] = LABEL.exec(text) ?? []
  const named = label ?? REMARK.exec(text)?.[1]
  const intent = named === undefined ? above : intentNamed(named)
  // Whatever follows the opening list of paths is prose, which may name other files.
  const opening = /^(?:`[^`]+`(?: ?\([^()]*\))?(?:,? and |[,;] ?| \+ |))+/.exec(value)?.[0] ?? value.replace(/`.*/s, '')
  // Word by word: one pattern for a path would start again at each letter of a long word.
  const prose = text.replace(/`[^`]*`|[^\s`]+/g, (word) => (/^`|.\/./.test(word) ? '' : word))
  const isDoubtful = DOUBT.test(prose.slice(0, 60)) || AT_RUNTIME.test(prose)
  const [, from = '', to = ''] = /^`?([^`\s]+)`? (?:→|->|=>|to) `?([^`\s]+)/.exec(value) ?? []
  const [source, target] = [pathIn(from, 'code'), pathIn(to, 'code')]
  if (source !== null && target !== null && (MOVE.test(label ?? '') || intent === 'modify')) {
    return { files: movedFiles(source, target, line, isDoubtful ? 'hint' : 'label'), intent }
  }
  const files = readPaths(value).flatMap((typed): ImportedFile[] => {
    const isSure = opening.includes(typed)
    const path = pathIn(typed, isSure && (value.includes('`') || !typed.includes(' ')) ? 'listed' : 'code')
    if (path === null) return []
    const lastLine = lastLineIn(typed, value.slice(value.indexOf(typed) + typed.length + 1))
    const basis = isSure && !isDoubtful ? 'label' : 'hint'
    return [{ path, line, intent, basis, ...(isDoubtful && { isDoubtful }), ...(lastLine && { lastLine }) }]
  })
  return { files, intent }
}

/** A move deletes one path and creates another. A file may be moved into a folder, or be given only a new name. */
export function movedFiles(from: string, to: string, line: number, basis: ImportedFile['basis']): ImportedFile[] {
  const isFile = !from.endsWith('/')
  const renamed = isFile && !to.includes('/') ? inFolder(folderOf(from), to) : to
  const movedTo = isFile && to.endsWith('/') ? to + nameOf(from) : renamed
  return [
    { path: from, line, intent: 'delete', basis, movedTo },
    { path: movedTo, line, intent: 'create', basis: 'hint' },
  ]
}
