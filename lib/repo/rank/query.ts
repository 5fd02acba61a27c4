import { phraseKey, wordKey } from '@/lib/repo/text/term-keys'
import { FILLER_WORDS } from '@/lib/text/word-lists'
import { forEachWord, stemOf, termsOfWord } from '@/lib/text/index-terms'

export interface QueryTerm {
  stem: string
  key: number
  /** As the request has it, for showing. */
  word: string
  /** `joined` is a guess: two neighbouring words written as one. */
  kind: 'word' | 'identifier' | 'joined'
  isFiller: boolean
  inTitle: boolean
  /** Among the first two words, where a request often names its area. */
  leads: boolean
  inProse: boolean
  inCode: boolean
  weight: number
}

export interface QueryPhrase {
  key: number
  text: string
  inTitle: boolean
  isFiller: boolean
}

/** A word that may be the name of a definition. */
export interface QueryName {
  text: string
  inTitle: boolean
  looksLikeCode: boolean
}

export interface Query {
  text: string
  title: string
  terms: QueryTerm[]
  phrases: QueryPhrase[]
  names: QueryName[]
}

const LONGEST_QUERY = 50_000
const LONGEST_TITLE = 200
const MOST_TERMS = 100
const MOST_PHRASES = 240
const MOST_NAMES = 200
const TITLE_BOOST = 2.5
const FILLER_WEIGHT = 0.25
const LEADING_WORDS = 2
const FILLER_STEMS = new Set([...FILLER_WORDS].map(stemOf))
const COMMIT_ID = /^(?:0x)?(?=.*\d)[0-9a-f]{7,}$/
const CODE_LINE =
  /^(?: {2,}|\t|>>>|\$ |In \[|Traceback|File ")|[{};]\s*$|^[\w.[\]]+ ?= ?\S|^(?:from|import|def|class) \w/

/** The first line, or the first sentence of a long one. */
function titleOf(text: string): string {
  const line = text.split('\n', 1)[0] ?? ''
  if (line.length <= LONGEST_TITLE) return line
  const opening = line.slice(0, LONGEST_TITLE)
  return /^.{20,}?[.!?。](?=\s|$)/.exec(opening)?.[0] ?? opening.replace(/(?<=.{100})\s\S*$/, '')
}

class QueryReader {
  readonly terms = new Map<string, QueryTerm & { count: number }>()
  readonly phrases = new Map<number, QueryPhrase>()
  readonly names = new Map<string, QueryName>()

  readLine(line: string, inTitle: boolean, isCodeLine: boolean): void {
    let previous: QueryTerm | undefined
    let previousWord = ''
    let position = 0
    forEachWord(line, (word, at) => {
      if (COMMIT_ID.test(word)) return
      const { parts, pieces, whole } = termsOfWord(word)
      const around = `${line[at - 1] ?? ' '}${line.slice(at + word.length, at + word.length + 2)}`
      const looksLikeCode = whole !== null || word.includes('_') || /^[`.]|^.(?:[`(]|\.\w)/.test(around)
      const place = { inTitle, leads: inTitle && position < LEADING_WORDS, inProse: !isCodeLine, inCode: looksLikeCode }
      if (parts.length > 0 || whole !== null || /^[B-HJ-Z]$/.test(word))
        this.addName({ text: word, inTitle, looksLikeCode })
      if (whole !== null) this.addTerm(whole, word, 'identifier', place)
      else if (previousWord !== '' && !isCodeLine && parts.length === 1) {
        this.addTerm(stemOf((previousWord + word).toLowerCase()), `${previousWord} ${word}`, 'joined', place)
      }
      parts.forEach((stem, index) => {
        const term = this.addTerm(stem, pieces[index] ?? stem, 'word', place)
        if (previous) this.addPhrase(previous, term, inTitle)
        previous = term
      })
      if (parts.some((stem) => !FILLER_STEMS.has(stem))) position++
      previousWord = whole === null && parts.length === 1 ? word : ''
      // "sign in" and "log out" are one word in most code.
      if (previous && /^(?:in|out|up|on|off)$/.test(word) && at > 0) {
        this.addTerm(stemOf(previous.word + word), `${previous.word} ${word}`, 'joined', place)
      }
    })
  }

  private addName(name: QueryName): void {
    const known = this.names.get(name.text)
    if (known) known.looksLikeCode ||= name.looksLikeCode
    else this.names.set(name.text, name)
  }

  private addPhrase(first: QueryTerm, second: QueryTerm, inTitle: boolean): void {
    const key = phraseKey(first.key, second.key)
    const isFiller = first.isFiller || second.isFiller
    if (!this.phrases.has(key)) this.phrases.set(key, { key, text: `${first.word} ${second.word}`, inTitle, isFiller })
  }

  private addTerm(
    stem: string,
    word: string,
    kind: QueryTerm['kind'],
    place: Pick<QueryTerm, 'inTitle' | 'leads' | 'inProse' | 'inCode'>,
  ): QueryTerm {
    const isFiller = FILLER_STEMS.has(stem) || /^\d+$/.test(stem)
    const term = this.terms.get(stem) ?? {
      stem,
      key: wordKey(stem),
      word,
      kind,
      isFiller,
      ...place,
      count: 0,
      weight: 0,
    }
    this.terms.set(stem, term)
    if (term.kind === 'joined' && kind !== 'joined') Object.assign(term, { kind, word })
    term.inProse ||= place.inProse
    term.inCode ||= place.inCode
    term.count++
    term.weight =
      (term.inTitle ? TITLE_BOOST : 1) *
      (isFiller ? FILLER_WEIGHT : 1) *
      (term.kind === 'joined' ? 0.5 : 1) *
      (1 + 0.5 * Math.log(term.count))
    return term
  }
}

export function parseQuery(request: string): Query {
  const text = request.trim().slice(0, LONGEST_QUERY)
  const title = titleOf(text)
  const reader = new QueryReader()
  reader.readLine(title, true, false)
  let isFenced = false
  const body = text.slice(title.length).replace(/<!--[^<]*?-->/g, '')
  for (const line of body.split(/\r?\n/)) {
    if (line.trimStart().startsWith('```') && line.split('```').length === 2) isFenced = !isFenced
    else reader.readLine(line, false, isFenced || CODE_LINE.test(line))
  }
  // Filler is in nearly every file, so it is the dearest to look up. Only the title's is worth it.
  const terms = [...reader.terms.values()].filter(({ isFiller, inTitle }) => inTitle || !isFiller)
  terms.sort((a, b) => b.weight - a.weight)
  const names = [...reader.names.values()]
  names.sort((a, b) => Number(b.inTitle || b.looksLikeCode) - Number(a.inTitle || a.looksLikeCode))
  return {
    text,
    title,
    terms: [
      ...terms.filter(({ kind }) => kind !== 'joined').slice(0, MOST_TERMS),
      ...terms.filter(({ kind }) => kind === 'joined').slice(0, MOST_TERMS / 2),
    ],
    phrases: [...reader.phrases.values()].slice(0, MOST_PHRASES),
    names: names.slice(0, MOST_NAMES),
  }
}
