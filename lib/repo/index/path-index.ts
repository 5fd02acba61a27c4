import { folderOf, nameOf, withoutExtension } from '@/lib/repo/files/language'
import { stemsOf } from '@/lib/repo/text/words'

export interface PathIndex {
  /** By stem, the files whose own name holds it. */
  byNameStem: ReadonlyMap<string, readonly number[]>
  /** By stem, the files below a folder whose name holds it. */
  byFolderStem: ReadonlyMap<string, readonly number[]>
  /** By module name in lower case. */
  byModuleName: ReadonlyMap<string, readonly number[]>
  /** Each file's path without its extension. A folder's index file goes by the folder. */
  modules: readonly string[]
}

const FOLDER_MODULE = /\/(?:index|__init__|mod|page|route)$/

export function buildPathIndex(paths: readonly string[], isSearched: (file: number) => boolean): PathIndex {
  const byNameStem = new Map<string, number[]>()
  const byFolderStem = new Map<string, number[]>()
  const byModuleName = new Map<string, number[]>()
  const listOf = (map: Map<string, number[]>, key: string): number[] => {
    const files = map.get(key) ?? []
    map.set(key, files)
    return files
  }
  const stemsOfStep = new Map<string, string[]>()
  const stems = (step: string): string[] => {
    const found = stemsOfStep.get(step) ?? [...new Set(stemsOf(step.replaceAll('-', '_')))]
    stemsOfStep.set(step, found)
    return found
  }

  const modules = paths.map((path) => withoutExtension(path).replace(FOLDER_MODULE, ''))
  let folder: string | undefined
  let folderLists: number[][] = []
  modules.forEach((module, file) => {
    if (!isSearched(file)) return
    const name = nameOf(module)
    listOf(byModuleName, name.toLowerCase()).push(file)
    for (const stem of stems(name)) listOf(byNameStem, stem).push(file)
    if (folderOf(module) !== folder) {
      folder = folderOf(module)
      folderLists = [...new Set(folder.split('/').flatMap(stems))].map((stem) => listOf(byFolderStem, stem))
    }
    for (const files of folderLists) files.push(file)
  })
  return { byNameStem, byFolderStem, byModuleName, modules }
}
