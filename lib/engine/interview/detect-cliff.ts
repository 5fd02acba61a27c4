import { EXPLICIT_SIGNALS, IMPLICIT_SIGNALS, type Signal, type Voice } from './cliff-signals'
import type { Cliff } from './interview'
import { isOwnHedge, isOwnVoice, type Setting } from './own-voice'
import { plainWords } from './plain-words'

const EARLIER_ANSWERS = 3
const HEDGES_NEEDED = 2
/** How much of a sentence is read on either side of a phrase. */
const SETTING_CHARACTERS = 160

function settingOf(text: string, start: number, end: number): Setting {
  return {
    before: text.slice(Math.max(0, start - SETTING_CHARACTERS), start).replace(/^.* [.?](?= )/, ''),
    phrase: text.slice(start, end),
    after: text.slice(end, end + SETTING_CHARACTERS).replace(/(?<= )[.?] .*$/, ''),
  }
}

/** The phrases as they were typed, in order. Of two that overlap, the longer one counts. */
function phrasesIn(answer: string, signals: Signal[], counts: (setting: Setting, voice: Voice) => boolean): string[] {
  const { text, typed } = plainWords(answer)
  const found = signals
    .flatMap(({ pattern, voice }) =>
      Array.from(text.matchAll(pattern), ({ 0: phrase, index }) => ({
        voice,
        start: index,
        end: index + phrase.length,
      })),
    )
    .filter(({ voice, start, end }) => counts(settingOf(text, start, end), voice))
    .sort((a, b) => a.start - b.start || b.end - a.end)
  const kept: typeof found = []
  for (const each of found) {
    const last = kept.at(-1)
    if (!last || each.start >= last.end) kept.push(each)
    else if (each.end - each.start > last.end - last.start) kept[kept.length - 1] = each
  }
  return kept.map(({ start, end }) => typed(start, end))
}

export function hedgesIn(answer: string): string[] {
  return phrasesIn(answer, IMPLICIT_SIGNALS, isOwnHedge)
}

/** Whether this answer is where the person no longer knows. `earlierAnswers` are those of its section, oldest first. */
export function detectCliff(answer: string, earlierAnswers: readonly string[] = []): Cliff | null {
  const explicit = phrasesIn(answer, EXPLICIT_SIGNALS, (setting, voice) => isOwnVoice(voice, setting))
  const [longest] = explicit.toSorted((a, b) => b.length - a.length)
  if (longest !== undefined) return { signal: longest, confidence: 'HIGH' }

  // A firm answer is no cliff, however unsure the ones before it were.
  const hedges = hedgesIn(answer)
  if (hedges.length === 0) return null
  const all = [...earlierAnswers.slice(-EARLIER_ANSWERS).flatMap(hedgesIn), ...hedges]
  return all.length >= HEDGES_NEEDED ? { signal: [...new Set(all)].join(', '), confidence: 'MEDIUM' } : null
}
