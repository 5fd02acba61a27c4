import { slipsBetween } from '@/lib/grounding/claims/nearest-paths'
import { baseOf, extensionOf, folderOf, nameOf } from '@/lib/text/paths'
import type { AuditSource } from './audit-source'

const MOST_FOLDERS = 5
const MOST_MEANT = 3
/** In a shorter name, as in en.json and es.json, one letter makes another word. */
const SHORTEST_STEM = 4

function isSlipOf(name: string, real: string): boolean {
  if (Math.abs(name.length - real.length) > 1 || slipsBetween(name, real) !== 1) return false
  // Numbered files, such as migrations, differ by a digit on purpose.
  return name.replace(/\d/g, '') !== real.replace(/\d/g, '')
}

/**
 * Gives the files that a missing path is so close to that nobody would name a new file so: those one letter away, and
 * those that it names once a folder that does not exist is left out.
 */
export function nearMissFinder({
  tree,
  endingIn,
}: Pick<AuditSource, 'tree' | 'endingIn'>): (path: string, mayBeNew: boolean) => string[] {
  let byFolder: Map<string, string[]> | undefined
  function filesIn(folder: string): string[] {
    if (!byFolder) {
      byFolder = new Map([...tree.folders, ''].map((each) => [each, []]))
      for (const file of tree.files) byFolder.get(folderOf(file))?.push(file)
    }
    return byFolder.get(folder) ?? []
  }

  return (path, mayBeNew) => {
    const [folder, name] = [folderOf(path), nameOf(path)]
    if (name === '') return filesIn(folderOf(folder)).filter((real) => baseOf(real) === nameOf(folder))
    if (folder === '') {
      const everywhere = baseOf(name).length < SHORTEST_STEM ? [] : [...tree.files]
      return everywhere.filter((real) => isSlipOf(name, nameOf(real))).slice(0, MOST_MEANT)
    }
    // The same module, as a folder and as one file.
    const flat = /^(?:mod|index|__init__)\./.test(name) ? endingIn(`${folder}.${extensionOf(name)}`) : []
    if (flat.length > 0) return flat.slice(0, MOST_MEANT)
    const homes = endingIn(`${folder}/`).slice(0, MOST_FOLDERS)
    if (homes.length > 0) {
      const beside = baseOf(name).length < SHORTEST_STEM ? [] : homes.flatMap((home) => filesIn(home.slice(0, -1)))
      return beside.filter((real) => isSlipOf(name, nameOf(real))).slice(0, MOST_MEANT)
    }
    const parts = path.split('/')
    const namesakes = endingIn(name)
    const misspelled = namesakes.filter((real) => isSlipOf(path, real.split('/').slice(-parts.length).join('/')))
    // A new folder is expected to hold an index.ts or a page.tsx, like its neighbours.
    const isRare =
      namesakes.length <= MOST_MEANT && !/^(?:index|page|route|layout|mod|main|__init__|readme)\./i.test(name)
    const shorter =
      parts.length > 2 && (isRare || !mayBeNew)
        ? parts.slice(0, -1).map((_, at) => parts.toSpliced(at, 1).join('/'))
        : []
    return [...new Set([...misspelled, ...shorter.flatMap(endingIn)])].slice(0, MOST_MEANT)
  }
}
