const SLUG_CHARACTERS = 40

/** A workspace's part of its addresses. ASCII only, so that it reads the same before and after URL encoding. */
export function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .match(/[a-z0-9]+/g)
  return words?.join('-').slice(0, SLUG_CHARACTERS).replace(/-$/, '') ?? 'workspace'
}
