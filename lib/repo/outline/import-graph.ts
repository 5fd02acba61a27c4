import { type ImportingFile, ImportResolver } from './resolve-imports'

/** Both lists are by file number. */
export interface ImportGraph {
  imports: readonly (readonly number[])[]
  importers: readonly (readonly number[])[]
}

export function buildImportGraph(files: readonly ImportingFile[]): ImportGraph {
  const resolver = new ImportResolver(files)
  const importers = files.map((): number[] => [])
  const imports = files.map((importer, file) => {
    const targets: number[] = []
    for (const specifier of importer.specifiers) {
      for (const target of resolver.resolve(importer, specifier)) {
        if (target === file || importers[target]?.at(-1) === file) continue
        importers[target]?.push(file)
        targets.push(target)
      }
    }
    return targets
  })
  return { imports, importers }
}
