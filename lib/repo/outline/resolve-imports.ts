import { posix } from 'node:path'
import { type Language } from '@/lib/repo/files/language'
import { isFamily } from '@/lib/text/languages'
import { folderOf, nameOf, withoutExtension } from '@/lib/text/paths'
import { AliasTable, type Aliases } from './aliases'

export interface ImportingFile {
  path: string
  language: Language
  specifiers: readonly string[]
  aliases?: Aliases
}

interface Module {
  path: string
  file: number
}

const FOLDER_MODULE = /\/(?:index|__init__|mod)$/
const within = (folder: string, path: string): string => (folder === '' ? path : `${folder}/${path}`)

function append<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  const values = map.get(key)
  if (values) values.push(value)
  else map.set(key, [value])
}

function sharedLength(first: string, second: string): number {
  let length = 0
  while (length < first.length && first[length] === second[length]) length++
  return length
}

/** Finds the files that an import means from the repository's aliases and packages, or else from the layout of the tree. */
export class ImportResolver {
  private readonly byPath = new Map<string, number>()
  /** By "language:path", the path having no extension. A folder stands for its index file. */
  private readonly byModule = new Map<string, number>()
  /** Modules by their last step. */
  private readonly byName = new Map<string, Module[]>()
  private readonly byEnding = new Map<Language, Map<string, Module[]>>()
  private readonly goPackages = new Map<string, number[]>()
  private readonly packageFolders = new Map<string, string>()
  private readonly aliases: AliasTable

  constructor(files: readonly ImportingFile[]) {
    this.aliases = new AliasTable(files)
    files.forEach(({ path, language, specifiers }, file) => {
      this.byPath.set(path, file)
      if (language === 'node-manifest' || language === 'go-manifest') {
        if (specifiers[0] !== undefined) this.packageFolders.set(specifiers[0], folderOf(path))
      } else if (language === 'go') {
        if (!path.endsWith('_test.go')) append(this.goPackages, folderOf(path), file)
      } else if (isFamily(language)) {
        const module = language === 'c' ? path : withoutExtension(path)
        this.addModule(language, module, file)
        if (FOLDER_MODULE.test(module)) this.addModule(language, folderOf(module), file)
      }
    })
  }

  resolve({ path, language }: ImportingFile, specifier: string): readonly number[] {
    if (language === 'go') {
      const folder = this.inPackage(specifier)
      return folder === undefined ? [] : (this.goPackages.get(folder) ?? [])
    }
    const file = this.resolveFile(path, language, specifier)
    return file === undefined ? [] : [file]
  }

  private addModule(language: Language, module: string, file: number): void {
    const key = `${language}:${module}`
    if (this.byModule.has(key)) return
    this.byModule.set(key, file)
    append(this.byName, `${language}:${nameOf(module)}`, { path: module, file })
  }

  private resolveFile(from: string, language: Language, specifier: string): number | undefined {
    const isRelative = specifier.startsWith('.')
    switch (language) {
      case 'python':
        return this.pythonModule(from, specifier) ?? this.pythonModule(from, folderOf(specifier))
      case 'script':
        return isRelative ? this.beside(from, language, specifier) : this.scriptPackage(from, specifier)
      case 'rust':
        return this.rustModule(from, specifier)
      case 'style':
        return this.beside(from, language, specifier) ?? this.beside(from, language, specifier.replace(/[^/]+$/, '_$&'))
      case 'c':
        return this.beside(from, language, specifier) ?? this.ending(from, language, specifier)
      case 'ruby':
        return isRelative ? this.beside(from, language, specifier) : this.ending(from, language, `lib/${specifier}`)
      case 'java':
        return specifier.endsWith('.dart')
          ? (this.beside(from, language, specifier) ?? this.ending(from, language, withoutExtension(specifier)))
          : (this.ending(from, language, specifier) ?? this.ending(from, language, folderOf(specifier)))
      case 'php':
        // The first step of a namespace is usually mapped to a folder of another name.
        return (
          this.ending(from, language, specifier) ??
          this.ending(from, language, specifier.slice(specifier.indexOf('/') + 1))
        )
      default:
        return undefined
    }
  }

  private pythonModule(from: string, specifier: string): number | undefined {
    return specifier.startsWith('.') ? this.beside(from, 'python', specifier) : this.ending(from, 'python', specifier)
  }

  private beside(from: string, language: Language, target: string): number | undefined {
    return this.at(language, posix.join(folderOf(from), target))
  }

  private at(language: Language, path: string): number | undefined {
    const module = path.replace(/\/$/, '')
    return (
      this.byModule.get(`${language}:${module === '.' ? 'index' : module}`) ??
      this.byPath.get(module) ??
      // TypeScript is imported under the name of its output.
      this.byModule.get(`${language}:${module.replace(/\.[cm]?jsx?$/, '')}`)
    )
  }

  /** The module nearest to `from` whose path ends in `ending`. */
  private ending(from: string, language: Language, ending: string): number | undefined {
    const known = this.byEnding.get(language) ?? new Map<string, Module[]>()
    let modules = known.get(ending)
    if (modules === undefined) {
      modules = this.modulesEndingIn(language, ending)
      this.byEnding.set(language, known.set(ending, modules))
    }
    let best = modules[0]
    for (const module of modules) {
      if (best && module !== best && sharedLength(module.path, from) > sharedLength(best.path, from)) best = module
    }
    return best?.file
  }

  private modulesEndingIn(language: Language, ending: string): Module[] {
    const suffix = `/${ending}`
    return (
      (this.byName.get(`${language}:${nameOf(ending)}`) ?? [])
        .filter(({ path }) => path === ending || path.endsWith(suffix))
        // Inside a Python package, `import json` does not mean a neighbouring json.py.
        .filter(({ path }) => language !== 'python' || !this.byPath.has(`${path.slice(0, -ending.length)}__init__.py`))
    )
  }

  /** The path that a specifier stands for, if it starts with the name of a package in this repository. */
  private inPackage(specifier: string, subfolder = ''): string | undefined {
    for (let name = specifier; name !== ''; name = folderOf(name)) {
      const folder = this.packageFolders.get(name)
      if (folder !== undefined) return [folder, subfolder, specifier.slice(name.length + 1)].filter(Boolean).join('/')
    }
    return undefined
  }

  private scriptPackage(from: string, specifier: string): number | undefined {
    for (const path of this.aliases.targetsOf(from, specifier)) {
      const file = this.at('script', path)
      if (file !== undefined) return file
    }
    for (const subfolder of ['src', '']) {
      const path = this.inPackage(specifier, subfolder)
      const file = path === undefined ? undefined : this.at('script', path || '.')
      if (file !== undefined) return file
    }
    const unaliased = specifier.replace(/^(?:[@~#]\/|[@~#$])/, '').replace(/\.[cm]?[jt]sx?$|\.(?:vue|svelte)$/, '')
    const isLocal = unaliased.includes('/') || /^[@~#]\//.test(specifier)
    return isLocal ? this.ending(from, 'script', unaliased) : undefined
  }

  private rustModule(from: string, specifier: string): number | undefined {
    const [first, ...steps] = specifier.split('/')
    const own = withoutExtension(from).replace(/(?:^|\/)(?:mod|lib|main)$/, '')
    let base = first === 'super' ? folderOf(own) : own
    if (first === 'crate') {
      const isRoot = (folder: string): boolean =>
        this.byPath.has(within(folder, 'lib.rs')) || this.byPath.has(within(folder, 'main.rs'))
      while (base !== '' && !isRoot(base)) base = folderOf(base)
    } else if (first !== 'self' && first !== 'super') return undefined
    for (let length = steps.length; length > 0; length--) {
      const file = this.byModule.get(`rust:${within(base, steps.slice(0, length).join('/'))}`)
      if (file !== undefined) return file
    }
    return undefined
  }
}
