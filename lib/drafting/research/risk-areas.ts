import { RISK_AREAS, type RiskArea, type RiskAreaId } from '@/lib/engine/artifacts/research'
import { sentencesOf, shortened } from '@/lib/text/wording'
import { PAYMENT_PROVIDER, RISK_SIGNS, type RiskSign } from './risk-signs'

/** Lines that the search matched. */
export interface MatchedCode {
  path: string
  startLine: number
  lines: string[]
}

/** A change to how something looks or is described leaves the thing itself alone. */
const COSMETIC =
  /\b(?:typos?|spelling|wording|colou?rs?|fonts?|icons?|logos?|padding|margins?|spacing|(?:mis)?align\w*|tooltips?|placeholders?|labels?|css|styl(?:e|es|ing)|dark mode|translations?|docstrings?|readme|documentation)\b/i
const EXCLUDED = /\b(?:(?:do not|don['’]t|without|not) (?:touch|chang|affect)\w*|no changes? to|out of scope)\b.*/i

export function nominatedAreas(prose: string): RiskAreaId[] {
  return findRiskAreas(prose, []).map(({ area }) => area)
}

/** `prose` is the request's sentences, its headline first. */
export function findRiskAreas(prose: string, matched: MatchedCode[]): RiskArea[] {
  const sentences = prose
    .split('\n')
    .flatMap(sentencesOf)
    .map((sentence) => sentence.replace(EXCLUDED, '').replace(/https?:\S+|`[^`]*[(:][^`]*`|\S+\.\w+\.\w+\S*/g, ''))
  // A name such as `allowed_hosts` tells of security as plain words would, but `format_price` moves no money.
  const readingsOf = (quote: string, area: RiskAreaId): string[] =>
    area === 'security' && quote.includes('_') ? [quote, quote.replaceAll('_', ' ')] : [quote]
  return RISK_AREAS.flatMap((area) => {
    const findings = sentences.flatMap((quote) =>
      RISK_SIGNS.filter((sign) => sign.area === area).flatMap((sign) =>
        readingsOf(quote, area).flatMap((sentence) => weigh(sign, sentence, quote, matched) ?? []),
      ),
    )
    const found = findings.find(({ confirmedByEvidence }) => confirmedByEvidence) ?? findings[0]
    // A provider's name is the better thing to look up, whichever word confirmed the area.
    const provider = findings.find(({ topic }) => PAYMENT_PROVIDER.test(topic))
    return found ? { ...found, topic: (provider ?? found).topic } : []
  })
}

/** `quote` is the sentence as it was written, and has the same length. */
function weigh(sign: RiskSign, sentence: string, quote: string, matched: MatchedCode[]): RiskArea | null {
  const word = sign.words.exec(sentence)?.[0]
  if (word === undefined) return null
  const finding = (confirmedByEvidence: boolean, evidence: string): RiskArea => ({
    area: sign.area,
    confirmedByEvidence,
    evidence,
    topic: sign.topic ?? word,
    judgement: null,
  })
  if (COSMETIC.test(sentence)) return finding(false, `The request says “${word}”, but about looks or wording only.`)

  const unconfirmed = finding(
    false,
    `The request says “${word}”, but neither its context nor the matched code bears that out.`,
  )
  if (sign.requires?.test(sentence) === false) return /^(?:stor|field|persist)/i.test(word) ? null : unconfirmed

  // A word is not its own context.
  const contexts = [...sentence.matchAll(new RegExp(sign.context, 'gi'))]
  if (contexts.some(([context]) => context.toLowerCase() !== word.toLowerCase())) {
    return finding(true, `The request says “${around(quote, sentence.indexOf(word))}”`)
  }
  for (const { path, startLine, lines } of matched) {
    const at = lines.findIndex((line) => sign.code?.test(line))
    const line = lines[at]?.trim()
    if (line)
      return finding(true, `The request says “${word}”, and ${path}:${startLine + at} has: ${shortened(line, 100)}`)
  }
  return unconfirmed
}

function around(sentence: string, at: number): string {
  const before = sentence.lastIndexOf(' ', at - 70)
  return shortened(before > 0 && sentence.length > 160 ? `…${sentence.slice(before + 1)}` : sentence, 160)
}
