const SLUG_CHARACTERS = 60

/** A title as part of a file's name. */
export function slug(title: string, fallback: string): string {
  const plain = title
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase()
  const whole = plain.match(/[a-z\d]+/g)?.join('-') ?? fallback
  if (whole.length <= SLUG_CHARACTERS) return whole
  return whole.slice(0, SLUG_CHARACTERS + 1).replace(/-[^-]*$|.$/, '')
}
