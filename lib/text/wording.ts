let list: Intl.ListFormat | undefined

/** "a, b and c", or "a, b and 4 more" past `limit`. */
export function listOf(items: readonly string[], limit = 4): string {
  // Loading a locale takes a noticeable part of a short command's time.
  list ??= new Intl.ListFormat('en-GB', { type: 'conjunction' })
  if (items.length <= limit) return list.format(items)
  return list.format([...items.slice(0, limit - 1), `${formatCount(items.length - limit + 1)} more`])
}

export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`
}

/** Leaves a first word that is code, such as `useState` or `npm.run`, as it is. */
export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}(?=[\p{Ll}'’-]*(?:[\s,]|[.:!?](?:\s|$)|$))/u, (letter) => letter.toUpperCase())
}

/** At most `limit` UTF-16 units, cut between words where there are any and never inside a character. */
export function shortened(text: string, limit: number): string {
  if (text.length <= limit) return text
  let kept = ''
  for (const { segment } of new Intl.Segmenter().segment(text.slice(0, limit + 32))) {
    if (kept.length + segment.length >= limit) break
    kept += segment
  }
  const space = kept.lastIndexOf(' ')
  return `${(space > limit / 2 ? kept.slice(0, space) : kept).replace(/[\s,;:(–—-]+$/, '')}…`
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs|cf)\.|\.\.)\s+|(?<=[。！？])/i)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /\p{L}/u.test(sentence))
}

export function withoutStop(sentence: string): string {
  return sentence.trim().replace(/[\s.!:;,。！]{1,8}$/, '')
}

export function withStop(sentence: string): string {
  return /[.!?…。！？]$/.test(sentence) ? sentence : `${withoutStop(sentence)}.`
}

/** Text as Markdown inline code. */
export function code(text: string): string {
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``
}

export function formatCount(count: number): string {
  // Loading a locale takes a noticeable part of a short command's time, and limits are worded as they are declared.
  return Number.isSafeInteger(count) ? String(count).replace(/\B(?=(?:\d{3})+$)/g, ',') : count.toLocaleString('en-US')
}

/** For the middle of a sentence. Leaves acronyms and identifiers as they are. */
export function lowerFirst(text: string): string {
  return text.replace(/^(?:A(?= )|\p{Lu}(?=[\p{Ll}'’-]+(?:[\s,:]|$)))/u, (letter) => letter.toLowerCase())
}

/** 0 is a, 25 is z, 26 is aa. */
export function letterAt(index: number): string {
  const letter = String.fromCharCode(97 + (index % 26))
  return index < 26 ? letter : letterAt(Math.floor(index / 26) - 1) + letter
}
