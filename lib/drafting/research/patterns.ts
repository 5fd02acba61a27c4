import { stemmer } from 'stemmer'
import { newcomerOf } from '@/lib/drafting/family'
import type { Brief } from '@/lib/drafting/request/brief'
import type { Pattern } from '@/lib/engine/artifacts/research'
import { cite } from '@/lib/repo/citations/cite'
import { isSideCode } from '@/lib/repo/files/classify'
import type { Located, Passage } from '@/lib/repo/found'
import type { Snapshot } from '@/lib/repo/snapshot'
import { capitalised, code, listOf, sentencesOf, shortened, withoutStop, withStop } from '@/lib/text/wording'
import { sharedCount, stemsOf, wordsOf } from '@/lib/text/words'
import { nameOf } from '@/lib/text/paths'

const COMMENT = /^\s*(?:\/\/[/!]?|\/\*+|\*+\/?|#(?![[!]|include|if|define|endif)|--)\s?/
const ANNOTATION = /^\s*(?:@\w|#\[|\[\w+.*\]$)/
const NOT_A_DESCRIPTION = /^(?:@|<\/?\w+>$|eslint|todo|fixme|type:|noqa|:nodoc|copyright|prettier|nolint|go:|[=-]{3})/i
const KINDS: [string, RegExp][] = [
  ['class', /\bclass\s/],
  ['type', /^\s*(?:export |pub\S* |public )?(?:type|struct|interface|enum|trait|impl)\b/],
  ['module', /^\s*(?:module|defmodule|mod)\s/],
  ['function', /\b(?:function|func|fn|fun|defp?)\b|=>|^[^=]+\(/],
]

/** What the definition on a line is, and the first sentence of its own comment. `line` counts from 1. */
function describeDefinition(lines: string[], line: number): { kind: string | null; comment: string | null } {
  const kind = KINDS.find(([, pattern]) => pattern.test(lines[line - 1] ?? ''))?.[0] ?? null
  const text = docstringBelow(lines, line) ?? commentAbove(lines, line)
  const [sentence] = sentencesOf(text.replace(/<\/?summary>|:\w+:(?=`)/g, '').replace(/\s+/g, ' '))
  const isUseful = sentence !== undefined && sentence.split(' ').length >= 3 && !NOT_A_DESCRIPTION.test(sentence)
  return { kind, comment: isUseful ? shortened(withoutStop(sentence), 160) : null }
}

function docstringBelow(lines: string[], line: number): string | undefined {
  const text = lines.slice(line - 1, line + 20).join('\n')
  return /^\s*(?:async )?(?:def|class) (?:(?!:\n)[^])*:\n\s*r?"""\s*([^]*?)(?:"""|\n\s*\n)/.exec(text)?.[1]
}

function commentAbove(lines: string[], line: number): string {
  const comment: string[] = []
  for (const above of lines.slice(Math.max(0, line - 200), line - 1).toReversed()) {
    if (COMMENT.test(above)) comment.unshift(above.replace(COMMENT, '').replace(/\*\/\s*$/, ''))
    else if (!ANNOTATION.test(above)) break
  }
  return (
    comment
      .join('\n')
      .trim()
      .split(/\n\s*(?:\n|@)/)[0] ?? ''
  )
}

const MOST_PATTERNS = 5

export interface Precedent extends Passage {
  path: string
  /** It is one of the kind of thing that is being added. */
  isSibling: boolean
}

/** Relevant code, best first. Tests and configuration stand in only where there is little source. */
function precedentPaths({ files, groups }: Located): string[] {
  const relevant = [...files, ...groups.source, ...groups.config, ...groups.test].filter((file) => file.relevant)
  const paths = (group: string): string[] => relevant.filter((file) => file.group === group).map(({ path }) => path)
  const source = [...new Set(paths('source'))]
  const all = [...new Set([...source, ...paths('config'), ...paths('test')])]
  return all.slice(0, Math.min(MOST_PATTERNS, Math.max(3, source.length)))
}

export async function findPrecedents(brief: Brief, snapshot: Snapshot): Promise<Precedent[]> {
  // The best precedents for one more provider are the other providers, though they share no word with it.
  const newcomer = newcomerOf(brief, snapshot)
  const siblings = newcomer?.extended ? [newcomer.extended] : (newcomer?.family.members.slice(0, 3) ?? [])
  const paths = new Set([...siblings, ...precedentPaths(snapshot.locate(brief.query))])
  const asked = stemsOf(brief.query)
  const precedents: Precedent[] = []
  for (const path of [...paths].slice(0, MOST_PATTERNS)) {
    const passage = await snapshot.passage(path, brief.query)
    if (!passage?.lines.length) continue
    const isSibling = siblings.includes(path)
    // Beyond the best match, lines with one word of the request, or in an example, are no precedent.
    const shared = sharedCount(stemsOf(`${path} ${passage.definition ?? ''} ${passage.lines.join('\n')}`), asked)
    const isExample = isSideCode(path) && precedents.some((other) => !isSideCode(other.path))
    if (isSibling || precedents.length === 0 || (shared >= Math.min(2, asked.size - 1) && !isExample))
      precedents.push({ path, ...passage, isSibling })
  }
  return precedents
}

export async function patternOf(precedent: Precedent, query: string, snapshot: Snapshot, id: string): Promise<Pattern> {
  const { path, startLine, lines } = precedent
  return {
    id,
    summary: await summaryOf(precedent, query, snapshot),
    citation: cite({ commit: snapshot.commit, path, startLine, lines }),
  }
}

async function summaryOf(
  { path, definition, startLine, lines, isSibling }: Precedent,
  query: string,
  snapshot: Snapshot,
): Promise<string> {
  const present = stemsOf(lines.join('\n'))
  const shared = new Map(
    wordsOf(query)
      .toReversed()
      .map((word) => [stemmer(word), word]),
  )
  const words = [...stemsOf(query)].filter((stem) => present.has(stem)).map((stem) => `“${shared.get(stem) ?? stem}”`)
  const about = words.length > 0 ? listOf(words.slice(0, 4)) : null
  const name = nameOf(path)

  if (isSibling) return `${code(name)} is an existing one of the same kind, and shows the shape that the new one needs.`
  if (definition === null) {
    const subject = `${snapshot.file(path)?.group === 'test' ? 'Tests' : 'Lines'} in ${code(name)}`
    return about ? `${subject} that mention ${about}.` : `${subject}, whose name or history matches the request.`
  }
  const place = snapshot
    .definitionsOf(definition.split(/\.|::/).at(-1) ?? definition)
    .filter((each) => each.path === path && each.line < startLine + lines.length)
    .toSorted((a, b) => b.line - a.line)[0]
  const text = (await snapshot.read(path)) ?? ''
  const { kind, comment } = place ? describeDefinition(text.split(/\r?\n/), place.line) : { kind: null, comment: null }
  const subject = kind ? `The ${kind} ${code(definition)}` : code(definition)
  if (!comment) return `${subject} in ${code(name)}${about ? ` mentions ${about}` : ''}.`
  // Go's comments open with the name that they describe.
  const [opening = '', ...others] = comment.split(' ')
  const said = definition.split(/\.|::/).at(-1) === opening ? ` ${others.join(' ')}` : `: ${capitalised(comment)}`
  return `${withStop(subject + said)}${about ? ` These lines mention ${about}.` : ''}`
}
