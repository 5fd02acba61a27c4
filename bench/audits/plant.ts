import { folderOf, nameOf } from '@/lib/text/paths'

const withStem = (path: string, change: (stem: string) => string): string =>
  `${folderOf(path)}/${nameOf(path).replace(/[^.]+/, change)}`

/** The ways in which an agent gets a path wrong. Each is given a path with a folder. */
export const MISTAKES: Record<string, (path: string) => string> = {
  'one wrong letter': (path) =>
    withStem(path, (stem) => stem.replace(/[a-z](?=[^a-z]*$)/i, (last) => (last === 'q' ? 'z' : 'q'))),
  'a folder too many': (path) => `${folderOf(path)}/common/${nameOf(path)}`,
  'an invented name': (path) => withStem(path, () => 'coordinator'),
}

/** The plan as one who believed in the wrong path would write it: also where it gives only the path's end. */
export function planted(text: string, real: string, wrong: string): string {
  return text.replace(/[\w.@()[\]/-]+/g, (word) => {
    if (word.includes(real)) return word.replaceAll(real, wrong).replace(`[${nameOf(real)}]`, `[${nameOf(wrong)}]`)
    const short = word.replace(/^[([]+|[.)\]]+$/g, '')
    if (!`/${real}`.endsWith(`/${short}`)) return word
    return word.replace(short, short.includes('/') ? wrong.slice(real.length - short.length) : nameOf(wrong))
  })
}
