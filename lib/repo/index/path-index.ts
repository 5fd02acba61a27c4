import { stemsOf } from '@/lib/text/index-terms'
import { extensionOf, folderOf, nameOf, withoutExtension } from '@/lib/text/paths'
import { remembered } from '@/lib/text/remembered'

/** All in lower case. */
interface Module {
  file: number
  folders: string[]
  /** The file's name, if it has an extension. */
  name: string | null
}

export interface PathIndex {
  /** By stem, the files whose own name holds it. */
  byNameStem: ReadonlyMap<string, readonly number[]>
  /** By stem, the files below a folder whose name holds it. */
  byFolderStem: ReadonlyMap<string, readonly number[]>
  /** The modules with this name, given in lower case. */
  modulesNamed: (name: string) => readonly Module[]
  /** Each file's path without its extension. A folder's index file goes by the folder. */
  modules: readonly string[]
}

const FOLDER_MODULE = /\/(?:index|__init__|mod|page|route)$/

/** Successive commits have nearly the same paths. */
const stems = remembered((step) => [...new Set(stemsOf(step.replaceAll('-', '_')))])

function describeModule(file: number, path: string, module: string): Module {
  const name = extensionOf(path) === '' ? null : nameOf(path).toLowerCase()
  return { file, folders: module.toLowerCase().split('/').slice(0, -1), name }
}

export function buildPathIndex(paths: readonly string[], isSearched: (file: number) => boolean): PathIndex {
  const byNameStem = new Map<string, number[]>()
  const byFolderStem = new Map<string, number[]>()
  const byModuleName = new Map<string, number[]>()
  const listOf = (map: Map<string, number[]>, key: string): number[] => {
    let files = map.get(key)
    if (files === undefined) map.set(key, (files = []))
    return files
  }

  const listsByFolder = new Map<string, number[][]>([['', []]])
  /** The lists in `byFolderStem` that a folder's files belong to: its parent's, and those of its own name. */
  function listsOfFolder(folder: string): number[][] {
    const known = listsByFolder.get(folder)
    if (known) return known
    const own = stems(nameOf(folder)).map((stem) => listOf(byFolderStem, stem))
    const lists = [...new Set(listsOfFolder(folderOf(folder)).concat(own))]
    listsByFolder.set(folder, lists)
    return lists
  }

  const modules = paths.map((path) => withoutExtension(path).replace(FOLDER_MODULE, ''))
  modules.forEach((module, file) => {
    if (!isSearched(file)) return
    const name = nameOf(module)
    listOf(byModuleName, name.toLowerCase()).push(file)
    for (const stem of stems(name)) listOf(byNameStem, stem).push(file)
    for (const files of listsOfFolder(folderOf(module))) files.push(file)
  })

  const described = new Map<string, Module[]>()
  function modulesNamed(name: string): Module[] {
    const files = byModuleName.get(name)
    if (files === undefined) return []
    const found =
      described.get(name) ?? files.map((file) => describeModule(file, paths[file] ?? '', modules[file] ?? ''))
    described.set(name, found)
    return found
  }
  return { byNameStem, byFolderStem, modulesNamed, modules }
}
