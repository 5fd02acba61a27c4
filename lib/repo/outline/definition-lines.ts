import { languageOf } from '@/lib/repo/files/language'
import { isFamily } from '@/lib/text/languages'
import { findDefinitions } from './definitions'

/** A name with overloads, or a method of several classes, has more than one. */
const MOST_DEFINITIONS = 3
const CONTINUES = /^[)\]{]|^(?:rescue|ensure|where)\b/
const CLOSES = /^(?:\}|end\b)/

function indentOf(line: string): number {
  return line.search(/\S/)
}

/** The index after the last line of the definition that opens at `start`. Indentation tells, in any language. */
function endOf(lines: readonly string[], start: number): number {
  const depth = indentOf(lines[start] ?? '')
  let end = start + 1
  for (let index = end; index < lines.length; index++) {
    const line = lines[index] ?? ''
    const indent = indentOf(line)
    if (indent === -1 || line.startsWith('#')) continue
    const text = indent === depth ? line.trimStart() : ''
    if (CLOSES.test(text) && !/[{([]\s*$/.test(text)) return index + 1
    if (indent <= depth && !CONTINUES.test(text) && !CLOSES.test(text)) break
    end = index + 1
  }
  return end
}

export interface DefinitionLines {
  name: string
  /** Counted from 1. */
  startLine: number
  lines: string[]
}

/** Finds the whole of a file's definitions by name. `Invoice.total` is the one inside Invoice, if that is there. */
export function definitionFinder(path: string, text: string): (name: string) => DefinitionLines[] {
  const language = languageOf(path)
  const lines = text.split(/\r?\n/)
  const definitions = isFamily(language) ? findDefinitions(lines, language) : []
  return (dotted) => {
    const [name = '', ownerName] = dotted.split(/\.|::|#|->/).reverse()
    const all = definitions.filter((each) => each.name === name)
    const owner = definitions.find((each) => each.name === ownerName)
    const inside = owner ? all.filter(({ line }) => line > owner.line && line <= endOf(lines, owner.line - 1)) : []
    return (inside.length > 0 ? inside : all)
      .slice(-MOST_DEFINITIONS)
      .map(({ line }) => ({ name, startLine: line, lines: lines.slice(line - 1, endOf(lines, line - 1)) }))
  }
}
