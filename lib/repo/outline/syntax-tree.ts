import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { Language, Parser, type Node } from 'web-tree-sitter'
import { grammarOf } from '@/lib/text/languages'

export interface EnclosingDefinition {
  /** With the classes around it, such as `Invoice.total`. */
  name: string
  /** Counted from 1. */
  startLine: number
}

const DEFINITION_NODE =
  /^(?:(?:generator_|abstract_)?(?:function|method|class|interface|enum|struct|trait|record|constructor|type_alias)_(?:definition|declaration|item)|(?:class|struct)_specifier|type_spec|impl_item|class|method|singleton_method)$/
const NAMED_VALUE_NODE = /^(?:variable_declarator|public_field_definition|field_definition)$/
/** Parsing is synchronous, and takes about a millisecond for every few kilobytes. */
const LARGEST_PARSED_TEXT = 500_000
const PARSE_LIMIT_MS = 1000

const grammars = new Map<string, Promise<Language>>()
let runtime: Promise<void> | undefined

async function loadGrammar(name: string): Promise<Language> {
  await (runtime ??= Parser.init())
  const folder = dirname(createRequire(import.meta.url).resolve('@vscode/tree-sitter-wasm'))
  return Language.load(join(folder, `tree-sitter-${name}.wasm`))
}

function definedName(node: Node): string | undefined {
  if (NAMED_VALUE_NODE.test(node.type)) {
    const isFunction = /function/.test(node.childForFieldName('value')?.type ?? '')
    const isTopLevel = /^(?:program|export_statement)$/.test(node.parent?.parent?.type ?? '')
    if (!isFunction && !isTopLevel) return undefined
  } else if (!node.isNamed || !DEFINITION_NODE.test(node.type)) return undefined
  let named = node.childForFieldName(node.type === 'impl_item' ? 'type' : 'name') ?? node.childForFieldName('property')
  // C nests a function's name inside its pointer and parameter declarators.
  for (let inner = node.childForFieldName('declarator'); inner; inner = inner.childForFieldName('declarator')) {
    named = inner
  }
  return named ? /^[\p{L}\p{N}_$:#]+/u.exec(named.text)?.[0] : undefined
}

/**
 * The function or class that holds a line, found by parsing. Null if the line is in none;
 * undefined if the file cannot be parsed, as for a language with no grammar here.
 */
export async function parseEnclosingDefinition(
  path: string,
  text: string,
  line: number,
): Promise<EnclosingDefinition | null | undefined> {
  const name = grammarOf(path)
  if (name === undefined || text.length > LARGEST_PARSED_TEXT) return undefined
  const loading = grammars.get(name) ?? loadGrammar(name)
  grammars.set(name, loading)
  const grammar = await loading
  const parser = new Parser().setLanguage(grammar)
  const deadline = performance.now() + PARSE_LIMIT_MS
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline })
  try {
    if (tree === null) return undefined
    const column = Math.max(0, (text.split('\n', line).at(-1) ?? '').trimEnd().length - 1)
    const around: EnclosingDefinition[] = []
    for (let node = tree.rootNode.descendantForPosition({ row: line - 1, column }); node; node = node.parent) {
      const found = definedName(node)
      if (found !== undefined) around.unshift({ name: found, startLine: node.startPosition.row + 1 })
    }
    const innermost = around.at(-1)
    return innermost
      ? {
          ...innermost,
          name: around
            .slice(-2)
            .map((outer) => outer.name)
            .join('.'),
        }
      : null
  } finally {
    tree?.delete()
    parser.delete()
  }
}
