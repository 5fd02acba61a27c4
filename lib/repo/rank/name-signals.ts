import type { Corpus } from '@/lib/repo/index/corpus'
import { exactNameKey, looseNameKey } from '@/lib/repo/text/term-keys'
import { withoutExtension } from '@/lib/text/paths'
import type { Query, QueryTerm } from './query'
import { add, emptyScores, raise, rarity, type Scores } from './scores'

const NAME_SIGNALS = [
  'defines',
  'titleDefines',
  'bestDefines',
  'fileName',
  'titleFileName',
  'folder',
  'titleFolder',
  'leadingPath',
  'mention',
  'titleMention',
  'innermostFrame',
] as const

export interface NameEvidence {
  signals: Record<(typeof NAME_SIGNALS)[number], Scores>
  /** For each of the query's names, how many files define it. */
  definers: number[]
}

type Signals = NameEvidence['signals']

const PATH_LIKE = /[\p{L}\p{N}_@-]+(?:(?:[./\\]|::)[\p{L}\p{N}_@-]+)*/gu
const FOLDER_MODULE = /^(?:index|__init__|mod)$/
const MOST_MENTIONS = 400

function scoreDefinitions({ content, isSource }: Corpus, query: Query, signals: Signals): number[] {
  return query.names.map(({ text, inTitle, looksLikeCode }) => {
    const isSpecific = looksLikeCode || /^[A-Z]/.test(text)
    let definers = 0
    for (const key of [looseNameKey(text), exactNameKey(text)]) {
      const { items } = content.lookUp(key)
      const rivals = items.reduce((sum, file) => sum + (isSource[file] ? 1 : 0.2), 0)
      const value = (looksLikeCode ? 0.5 : isSpecific ? 0.3 : 0.1) / Math.max(1, rivals) ** 0.7
      for (const file of items) {
        add(signals.defines, file, value)
        if (inTitle) add(signals.titleDefines, file, value)
        if (looksLikeCode) raise(signals.bestDefines, file, value * (inTitle ? 2 : 1))
      }
      definers = Math.max(definers, items.length)
    }
    return definers
  })
}

function scorePathWords({ paths, searched }: Corpus, terms: readonly QueryTerm[], signals: Signals): void {
  for (const { stem, weight, inTitle, leads } of terms) {
    const named = paths.byNameStem.get(stem) ?? []
    const inFolder = paths.byFolderStem.get(stem) ?? []
    for (const [files, all, title] of [
      [named, signals.fileName, signals.titleFileName],
      [inFolder, signals.folder, signals.titleFolder],
    ] as const) {
      const value = weight * rarity(files.length, searched.length)
      for (const file of files) {
        add(all, file, value)
        if (inTitle) add(title, file, value)
        if (leads) add(signals.leadingPath, file, value)
      }
    }
  }
}

/** The files that a path or dotted module name most likely means, and how sure that is, from 0 to 1. */
function resolveMention({ paths, isSource }: Corpus, mention: string): { found: number[]; strength: number } {
  const written = mention.toLowerCase()
  const steps = written.split(/[./\\]|::/)
  let found = new Set<number>()
  let best = 0
  steps.forEach((step, end) => {
    const isLast = steps.slice(end + 1).filter((next) => !FOLDER_MODULE.test(next)).length === 1
    const dotted = isLast ? [] : paths.modulesNamed(withoutExtension(steps.slice(end).join('.')))
    for (const { file, folders, name } of [...paths.modulesNamed(step), ...dotted]) {
      let depth = 1
      while (depth <= end && steps[end - depth] === folders[folders.length - depth]) depth++
      const score = depth + (name !== null && written.endsWith(name) ? 1.5 : 0)
      if (score > best) found = new Set()
      if (score >= best) found.add(file)
      best = Math.max(best, score)
    }
  })
  const rivals = Math.max(1, [...found].filter((file) => isSource[file]).length, found.size / 4)
  return { found: [...found], strength: Math.min(1, best < 2 ? 0.1 : best / 3.5) / rivals }
}

function scoreMentions(corpus: Corpus, { text, title }: Query, signals: Signals): void {
  const resolved = new Map<string, ReturnType<typeof resolveMention>>()
  const frames: number[] = []
  for (const { 0: mention, index } of text.matchAll(PATH_LIKE)) {
    if (mention.length > 300 || !/[./\\:_]|[a-z][A-Z]/.test(mention)) continue
    if (!resolved.has(mention) && resolved.size < MOST_MENTIONS) resolved.set(mention, resolveMention(corpus, mention))
    const { found = [], strength = 0 } = resolved.get(mention) ?? {}
    const isFrame = /^(?:", line |:)\d|^ in \S/.test(text.slice(index + mention.length, index + mention.length + 10))
    for (const file of found) {
      raise(signals.mention, file, isFrame ? strength / 2 : strength)
      if (index < title.length) raise(signals.titleMention, file, strength)
      if (isFrame && strength > 0.5) frames.push(file)
    }
  }
  // Python prints the innermost call last; most other languages print it first.
  if (/most recent call last|", line \d/.test(text)) frames.reverse()
  Array.from(new Set(frames)).forEach((file, depth) => raise(signals.innermostFrame, file, 1 / (1 + depth)))
}

/** What the query calls by name: definitions, words of paths, and whole paths. */
export function weighNames(corpus: Corpus, query: Query): NameEvidence {
  const signals = emptyScores(NAME_SIGNALS, corpus.files.length)
  scorePathWords(corpus, query.terms, signals)
  scoreMentions(corpus, query, signals)
  return { signals, definers: scoreDefinitions(corpus, query, signals) }
}
