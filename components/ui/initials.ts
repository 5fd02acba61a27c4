/** The first letter or digit of each of the first two words. A name with none gives its first character. */
export function initialsOf(name: string): string {
  const letters = name.split(/\s+/).flatMap((word) => /[\p{L}\p{N}]/u.exec(word) ?? [])
  return letters.slice(0, 2).join('') || (/\S/u.exec(name)?.[0] ?? '')
}
