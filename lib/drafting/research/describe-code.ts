import { sentencesOf, shortened, withoutStop } from '@/lib/text/wording'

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
export function describeDefinition(lines: string[], line: number): { kind: string | null; comment: string | null } {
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
