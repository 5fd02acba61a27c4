import type { Language } from '@/lib/repo/files/language'

type Reader = (text: string) => string[]

const captures = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), (match) => match[1] ?? '')

const firstWords = (list: string): string[] => list.split(',').flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? [])

/** `..a.b` becomes `../a/b`. */
function pythonPath(module: string): string {
  const name = module.replace(/^\.+/, '')
  const dots = module.length - name.length
  return (dots === 1 ? './' : '../'.repeat(Math.max(0, dots - 1))) + name.replaceAll('.', '/')
}

function pythonImports(text: string): string[] {
  const found = captures(text, /^[ \t]{0,24}import ([\w., ]+)/gm)
    .flatMap(firstWords)
    .map(pythonPath)
  const statements = text.matchAll(/^[ \t]{0,24}from ([\w.]+) import (\([^)]{0,4000}\)|.*)/gm)
  for (const [, module = '', names = ''] of statements) {
    const base = pythonPath(module).replace(/\/$/, '')
    // A name in lower case may be a module of its own; resolving falls back to the package if it is not.
    const members = firstWords(names.replace(/#.*/g, ''))
    const modules = members.filter((name) => /^[a-z_]/.test(name))
    for (const name of modules) found.push(`${base}/${name}`)
    if (modules.length < members.length || members.length === 0) found.push(base)
  }
  return found
}

function rustImports(text: string): string[] {
  const found = captures(text, /^[ \t]{0,24}(?:pub(?:\(\w+\))? )?mod (\w+);/gm).map((name) => `self/${name}`)
  for (const tree of captures(text, /^[ \t]{0,24}(?:pub(?:\(\w+\))? )?use ([^;]{1,2000});/gm)) {
    const prefixes = ['']
    let last = ''
    for (const [token] of tree.matchAll(/[\w:]+|[{}]/g)) {
      if (token === '{') prefixes.push(last)
      else if (token === '}') prefixes.pop()
      else {
        last = (prefixes.at(-1) ?? '') + token.replaceAll('::', '/')
        if (!last.endsWith('/')) found.push(last)
      }
    }
  }
  return found
}

function goImports(text: string): string[] {
  return captures(text, /^import (\([^)]{0,8000}\)|.*)/gm).flatMap((block) => captures(block, /"([^"\n]+)"/g))
}

const READERS: Partial<Record<Language, Reader>> = {
  python: pythonImports,
  rust: rustImports,
  go: goImports,
  script: (text) => captures(text, /\b(?:from|import|require) ?\(? ?['"]([^'"\n?]{1,200})['"?]/g),
  style: (text) => captures(text, /@(?:import|use|forward) ['"]([^'"\n]{1,200})['"]/g),
  c: (text) => captures(text, /^# {0,8}(?:include|import) ?["<]([^">\n]{1,200})/gm),
  ruby: (text) => [
    ...captures(text, /\brequire[ (]['"]([^'"\n]{1,200})/g),
    ...captures(text, /\brequire_relative[ (]['"]([^'"\n]{1,200})/g).map((path) => `./${path}`),
  ],
  java: (text) => [
    ...captures(text, /^import (?:static )?(\w[\w.]+)/gm).map((name) => name.replaceAll('.', '/')),
    ...captures(text, /^import ['"](?:package:\w+\/)?([^'":\n]{1,200})['"]/gm),
  ],
  php: (text) => captures(text, /^use ([\w\\]+)/gm).map((name) => name.replaceAll('\\', '/')),
  'node-manifest': (text) => captures(text, /"name": ?"([^"\n]+)"/g).slice(0, 1),
  'go-manifest': (text) => captures(text, /^module (\S+)/gm),
}

/** What a file imports, as written but with `/` between the steps. For a manifest, the name of its package. */
export function findImportSpecifiers(text: string, language: Language): string[] {
  return [...new Set(READERS[language]?.(text))]
}
