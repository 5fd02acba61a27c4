import { isBlank } from '@/lib/engine/limits'
import { capitalised, shortened } from './wording'

const TITLE_CHARACTERS = 80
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
  return capitalised(whole.length <= TITLE_CHARACTERS ? whole : firstClauseOf(whole))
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

function firstClauseOf(sentence: string): string {
  const breaks = sentence.matchAll(/[,;:]\s| [(–—-] ?| (?:so that|so|because|instead of|in order to|which|when) /g)
  const end = [...breaks].find(({ index }) => index >= 30 && index <= TITLE_CHARACTERS)?.index
  return end === undefined ? shortened(sentence, TITLE_CHARACTERS) : sentence.slice(0, end)
}
