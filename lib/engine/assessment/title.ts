import { isBlank, LIMITS } from '@/lib/engine/limits'
import { capitalised, shortened } from '@/lib/text/wording'

const SHORT_TITLE = 80
const SHORTEST_CLAUSE = 20
const FORM_LABEL =
  /^(summary|description|title|problem|background|context|overview|request|(bug|feature)( report| request)?|describe the \w+)\W*$/i
const OPENINGS = [
  /^(?:[#>*+•-]+\s+|\d+[.)]\s+|\[[ xX]\]\s+)+/,
  /^\[(?:bug|feature|feature request|proposal|rfc)\]:?\s*/i,
  /^(?:feat|fix|chore|perf|refactor|docs|bug|title|summary|problem|feature(?: request)?)(?:\([^)]*\))?!?:\s+/i,
  /^as an? [^,]{2,60}?,? (?=(?:i|we)\b)/i,
  /^(?:hi|hello|hey)\b[^,.!]{0,12}[,.!]\s+/i,
  /^(?:please|(?:can|could) (?:we|you)(?: please)?|let['’]s|we (?:should|must))\s+/i,
  /^(?:i|we)(?:['’]d like| would like| want| need)(?: to be able)? to\s+/i,
  /^it would be (?:nice|great|good|useful) (?:to|if we could)\s+/i,
]

/** A line without its list marks, commit prefix and polite opening: "Please add X" gives "add X". */
export function withoutOpening(line: string): string {
  return OPENINGS.reduce((text, opening) => text.replace(opening, ''), line.trim())
}

export function titleOf(request: string): string {
  const prose = request.replace(/```[^]*?(?:```|$)|<!--[^]*?(?:-->|$)/g, '\n')
  const line = firstLineOf(prose) ?? firstLineOf(request.replace(/```\w*/g, ''))
  if (line === undefined) return 'Untitled plan'
  const [sentence = line] = line.split(/(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?=\s|$)|[。！？]/)
  const whole = isBlank(sentence) ? line : sentence.replace(/(?<=\S)[\s:,;]+$/, '')
  return capitalised(whole.length <= SHORT_TITLE ? whole : firstClauseOf(whole))
}

function firstLineOf(text: string): string | undefined {
  return text
    .split(/[\r\n]+/)
    .map((line) =>
      withoutOpening(
        line
          .slice(0, 1_000)
          .replace(/\*\*|`/g, '')
          .replace(/[\s\p{Cc}]+/gu, ' '),
      ),
    )
    .find((line) => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(line) && !isBlank(line) && !FORM_LABEL.test(line))
}

/** Ends only where what is left is whole: a long title is better than half a phrase. */
function firstClauseOf(sentence: string): string {
  const breaks = sentence.matchAll(/;\s| [–—-] |, (?:so|but|which) |,? (?:so that|because|in order to) /g)
  const end = [...breaks].find(({ index }) => index >= SHORTEST_CLAUSE)?.index
  return shortened(sentence.slice(0, end), LIMITS.titleCharacters)
}
