const FILLERS = new Set(
  `a an the and or but of to in on at by for from with as is are was were be been it its this that these those when
  then than can will should must has have does do still also each every any all there their they ensure`.split(/\s+/),
)

/** Lower-case words, with camelCase taken apart and accents dropped. */
export function wordsOf(text: string): string[] {
  const plain = text.replace(/([a-z\d])([A-Z])/g, '$1 $2').normalize('NFKD')
  return (
    plain
      .replace(/\p{M}|['’]/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  )
}

export function tellingWords(text: string): string[] {
  return wordsOf(text).filter((word) => !FILLERS.has(word))
}

/** 0 is a, 25 is z, 26 is aa. */
export function letterAt(index: number): string {
  const letter = String.fromCharCode(97 + (index % 26))
  return index < 26 ? letter : letterAt(Math.floor(index / 26) - 1) + letter
}
