import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import { readPaths } from '@/lib/formats/unit-fields'
import { pathIn } from './path-shape'

const DOUBT = /\b(?:or|if|may|maybe|likely|possibly|optional(?:ly)?|tbd|wherever|equivalent|generated)\b/i
const LABEL = /^[*_]{0,2}([a-z][a-z /]{0,30}(?:\([^()]{0,40}\))?)[*_]{0,2}:[*_]{0,2}(?: |$)(.*)$/is
const REMARK = /(?:\(|[—–-] )(new|create|modify|modified|edit|update|delete)(?: file)?(?:\)|[,;:]|$)/i

function intentNamed(label: string): ImportedFile['intent'] {
  const words = label.toLowerCase().replace(/\(.*/, '').trim()
  if (/^(?:create|add|new)(?: files?)?$/.test(words)) return 'create'
  if (/^(?:modify|modified|edit|update|change)(?: files?)?$/.test(words)) return 'modify'
  if (/^(?:delete|remove)(?: files?)?$/.test(words)) return 'delete'
  return /^tests?$/.test(words) ? 'test' : 'unknown'
}

/** A line of a list of files, such as "Modify: `a.ts`, `b.ts` (why)". `above` is the intent of a label over it. */
export function listedFiles(
  text: string,
  line: number,
  above: ImportedFile['intent'] = 'unknown',
): { files: ImportedFile[]; intent: ImportedFile['intent'] } {
  const [, label, value = text] = LABEL.exec(text) ?? []
  const named = label ?? REMARK.exec(text)?.[1]
  const intent = named === undefined ? above : intentNamed(named)
  // Whatever follows the opening list of paths is prose, which may name other files.
  const opening = /^(?:`[^`]+`(?: ?\([^()]*\))?(?:,? and |[,;] ?| \+ |))+/.exec(value)?.[0] ?? value.replace(/`.*/s, '')
  // Word by word: one pattern for a path would start again at each letter of a long word.
  const prose = text.replace(/`[^`]*`|[^\s`]+/g, (word) => (/^`|.\/./.test(word) ? '' : word))
  const isDoubtful = DOUBT.test(prose.slice(0, 60))
  const files = readPaths(value).flatMap((typed): ImportedFile[] => {
    const isSure = opening.includes(typed)
    const path = pathIn(typed, isSure && (value.includes('`') || !typed.includes(' ')) ? 'listed' : 'code')
    return path === null ? [] : [{ path, line, intent, basis: isSure && !isDoubtful ? 'label' : 'hint' }]
  })
  return { files, intent }
}
