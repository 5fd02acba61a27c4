import { languageOf } from '@/lib/repo/files/language'
import type { Passage } from '@/lib/repo/found'
import { findDefinitions } from '@/lib/repo/outline/definitions'
import { parseEnclosingDefinition, type EnclosingDefinition } from '@/lib/repo/outline/syntax-tree'
import { forEachWord, rememberedTerms } from '@/lib/text/index-terms'
import { isFamily } from '@/lib/text/languages'
import type { WeighedTerm } from './text-signals'

const PASSAGE_LINES = 12
const LINES_BEFORE = 2
const IMPORT_LINE = /^\s*(?:import\b|from \S+ import|\} from |#include|use |using |require\b)/
const IMPORT_WEIGHT = 0.2
const DEFINITION_WEIGHT = 1.6

interface Occurrence {
  from: number
  to: number
  term: WeighedTerm
}

function occurrencesByLine(lines: readonly string[], terms: readonly WeighedTerm[]): Occurrence[][] {
  const byStem = new Map(terms.map((term) => [term.stem, term]))
  const byWord = new Map<string, Occurrence[]>()
  const within = (word: string): Occurrence[] => {
    const { parts, pieces, whole } = rememberedTerms(word)
    const wholeTerm = byStem.get(whole ?? '')
    let from = -1
    const inParts = parts.flatMap((stem, index) => {
      const piece = pieces[index] ?? ''
      const term = byStem.get(stem)
      from = word.toLowerCase().indexOf(piece, from + 1)
      if (!term) return []
      return from < 0
        ? { from: 0, to: word.length, term }
        : { from, to: Math.min(word.length, from + piece.length), term }
    })
    return wholeTerm ? [{ from: 0, to: word.length, term: wholeTerm }, ...inParts] : inParts
  }
  return lines.map((line) => {
    const found: Occurrence[] = []
    forEachWord(line, (word, at) => {
      const inWord = byWord.get(word) ?? within(word)
      byWord.set(word, inWord)
      for (const { from, to, term } of inWord) found.push({ from: at + from, to: at + to, term })
    })
    return found
  })
}

/** The index of the line from which the next few hold most of the query. */
function bestAnchor(occurrences: readonly Occurrence[][], weightOfLine: (index: number) => number): number {
  let anchor = 0
  let best = 0
  occurrences.forEach((onLine, start) => {
    if (onLine.length === 0) return
    const values = new Map<WeighedTerm, number>()
    for (let index = start; index < start + PASSAGE_LINES - LINES_BEFORE; index++) {
      const weight = weightOfLine(index) * (index === start ? 1.25 : 1)
      for (const { term } of occurrences[index] ?? []) values.set(term, Math.max(values.get(term) ?? 0, weight))
    }
    const score = [...values].reduce((sum, [term, weight]) => sum + weight * term.weight * (term.rarity + 0.1), 0)
    if (score > best) [anchor, best] = [start, score]
  })
  return anchor
}

function highlightsOn(line: number, occurrences: readonly Occurrence[]): Passage['highlights'] {
  const merged: Passage['highlights'] = []
  for (const { from, to } of occurrences.filter(({ term }) => !term.isFiller).sort((a, b) => a.from - b.from)) {
    const last = merged.at(-1)
    if (last && from <= last.to) last.to = Math.max(last.to, to)
    else merged.push({ line, from, to })
  }
  return merged
}

/** The lines of a text that best answer a query, or its first lines if none does. Null for a blank text. */
export async function findPassage(
  path: string,
  text: string,
  terms: readonly WeighedTerm[],
  parse = true,
): Promise<Passage | null> {
  if (text.trim() === '') return null
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/)
  const language = languageOf(path)
  const definitions = isFamily(language) ? findDefinitions(lines, language) : []
  const defining = new Set(definitions.map(({ line }) => line - 1))
  const occurrences = occurrencesByLine(lines, terms)
  const anchor = bestAnchor(occurrences, (index) =>
    defining.has(index) ? DEFINITION_WEIGHT : IMPORT_LINE.test(lines[index] ?? '') ? IMPORT_WEIGHT : 1,
  )

  // A match in a comment belongs to the definition that the comment describes.
  const described = definitions.find(({ line }) => line > anchor && line <= anchor + PASSAGE_LINES - LINES_BEFORE)
  const isComment = /^\s*(?:\/\/|\/\*|\*|# )/.test(lines[anchor] ?? '')
  const asked = isComment && described ? described.line : anchor + 1
  const parsed = parse ? await parseEnclosingDefinition(path, text, asked) : undefined
  const above = definitions.findLast(({ line }) => line <= anchor + 1)
  const enclosing: EnclosingDefinition | null =
    parsed === undefined ? (above ? { name: above.name, startLine: above.line } : null) : parsed

  // A definition that opens just above the match is shown from its first line.
  const toOpening = anchor + 1 - (enclosing?.startLine ?? 1)
  let start = Math.max(0, anchor - (toOpening <= 2 * LINES_BEFORE ? Math.max(toOpening, LINES_BEFORE) : LINES_BEFORE))
  while (start < anchor && lines[start]?.trim() === '') start++
  const shown = lines.slice(start, start + PASSAGE_LINES)
  while (shown.length > 1 && shown.at(-1)?.trim() === '') shown.pop()
  return {
    startLine: start + 1,
    lines: shown,
    highlights: shown.flatMap((_, index) => highlightsOn(start + index + 1, occurrences[start + index] ?? [])),
    definition: enclosing?.name ?? null,
  }
}
