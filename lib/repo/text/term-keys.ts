// The index holds 32-bit keys in place of words. Each kind of term has its own seed, so all share one dictionary.

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
  return twice ^ (twice >>> 16)
}

function hash(text: string, seed: number): number {
  let value = seed
  for (let at = 0; at < text.length; at++) {
    value = Math.imul(value ^ text.charCodeAt(at), 0x5bd1e995)
    value ^= value >>> 15
  }
  return mix(value)
}

/** A stem anywhere in the text. */
export const wordKey = (stem: string): number => hash(stem, 0x1b873593)

/** Two stems side by side, given as word keys. */
export const phraseKey = (first: number, second: number): number => mix((Math.imul(first, 0x2c1b3c6d) + second) | 0)

/** A stem, given as its word key, inside the name of a definition. */
export const namePartKey = (word: number): number => mix(word ^ 0x297a2d39)

/** A definition's name, whatever its case and underscores. */
export const looseNameKey = (name: string): number => hash(name.toLowerCase().replaceAll('_', ''), 0x3c6ef372)

/** A definition's name as written. */
export const exactNameKey = (name: string): number => hash(name, 0x510e527f)
