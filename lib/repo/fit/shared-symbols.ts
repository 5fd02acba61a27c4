import type { Evidence } from '@/lib/repo/rank/evidence'
import { exactNameKey, wordKey } from '@/lib/repo/text/term-keys'
import { rememberedTerms } from '@/lib/text/index-terms'

/** The rare names that two files both hold, each counting for less the more files hold it. */
export interface SharedSymbols {
  any: number
  /** Those made of the request's words. */
  named: number
  /** Those that stand among the request's words. */
  near: number
  /** Those that one of the two defines. */
  defined: number
  /** The name that says most. */
  telling: { name: string; strength: number }
}

/** Names of several words: a single word is shared by chance. */
const COMPOUND = /\b[A-Za-z_$][a-z\d$]*(?:[A-Z_][A-Za-z\d]*)+/g
const LINES_PER_STRETCH = 20
const LONGEST_READ = 200_000
const MOST_NAMES = 400
const MOST_HOLDERS = 40

/** For each name in a text: how much of the request it holds itself, and how much the names around it do. */
function weighNames({ text: { terms } }: Evidence, text: string): Map<string, { named: number; near: number }> {
  const shares = new Map(terms.filter(({ isFiller }) => !isFiller).map(({ stem, share }) => [stem, share]))
  const best = Math.max(1e-6, ...shares.values())
  const shareOf = (stems: Iterable<string>): number => {
    let sum = 0
    for (const stem of stems) sum += (shares.get(stem) ?? 0) / best
    return sum
  }
  const names = new Map<string, { named: number; near: number }>()
  const lines = text.slice(0, LONGEST_READ).split('\n')
  for (let start = 0; start < lines.length; start += LINES_PER_STRETCH) {
    const here = new Set(
      lines
        .slice(start, start + LINES_PER_STRETCH)
        .join('\n')
        .match(COMPOUND),
    )
    const stems = new Set<string>()
    for (const name of here) for (const part of rememberedTerms(name).parts) stems.add(part)
    const near = shareOf(stems)
    for (const name of here) {
      const { parts, whole } = rememberedTerms(name)
      if (whole === null) continue
      const known = names.get(name) ?? { named: shareOf([...parts, whole]), near }
      names.set(name, { named: known.named, near: Math.max(known.near, near) })
    }
  }
  return names
}

/** Looks up a file's rare names in the rest of the repository. Those that bear on the request count most. */
export function findSharedSymbols(evidence: Evidence, file: number, text: string): Map<number, SharedSymbols> {
  const { content, isSource } = evidence.corpus
  const byFile = new Map<number, SharedSymbols>()
  const names = [...weighNames(evidence, text)].sort(([, a], [, b]) => b.named + b.near - a.named - a.near)
  const nearest = Math.max(1e-6, ...names.map(([, { near }]) => near))
  for (const [name, { named, near }] of names.slice(0, MOST_NAMES)) {
    const definers = [...content.lookUp(exactNameKey(name)).items.subarray(0, MOST_HOLDERS)]
    const { items } = content.lookUp(wordKey(rememberedTerms(name).whole ?? ''))
    let holders = 0
    for (const other of items) holders += other === file ? 0 : isSource[other] ? 1 : 0.2
    if (holders > MOST_HOLDERS) continue
    const rarity = 1 / Math.max(1, holders)
    for (const other of items) {
      if (other === file) continue
      const isDefined = definers.includes(file) || definers.includes(other)
      const shared = byFile.get(other) ?? { any: 0, named: 0, near: 0, defined: 0, telling: { name, strength: 0 } }
      byFile.set(other, shared)
      shared.any += rarity
      shared.named += rarity * named ** 2
      shared.near += rarity * (near / nearest) ** 3
      if (isDefined) shared.defined += rarity * (0.1 + named + (near / nearest) ** 3)
      const strength = rarity * (0.1 + named) * (isDefined ? 3 : 1)
      if (strength > shared.telling.strength) shared.telling = { name, strength }
    }
  }
  return byFile
}
