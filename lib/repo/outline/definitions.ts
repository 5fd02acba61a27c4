import type { LanguageFamily } from '@/lib/text/languages'

export interface Definition {
  name: string
  /** Counted from 1. */
  line: number
}

const NAME = '([A-Za-z_$\\u00c0-\\uffff][\\w$\\u00c0-\\uffff]*)'
const LONGEST_LINE = 240
const KEYWORDS = new Set(
  `if else elif for foreach while switch catch return sizeof typeof new await throw do with using lock function super
  this defined case when try async void int assert`.split(/\s+/),
)

/** One expression for a list of line shapes, in each of which NAME stands for the defined name. */
function shapes(...sources: RegExp[]): RegExp {
  return new RegExp(`^(?:${sources.map(({ source }) => source.replace('NAME', () => NAME)).join('|')})`)
}

const DECLARED_BY_KEYWORD =
  /\s*(?:[a-z]+ ){0,4}?(?:enum class|class|interface|enum|struct|trait|record|object|protocol|module|function|func|fun|fn|def|defp|defmacro|sub|proc) +&?(?:<[^>]*> )?(?:\w+[.:])*NAME/

const SHAPES: Record<LanguageFamily, RegExp | null> = {
  python: shapes(/\s*(?:async def|def|class|cdef class) +NAME/, /NAME *(?::[^=]+)?= /),
  script: shapes(
    /\s*(?:(?:export|default|declare|abstract|async) ){0,4}(?:function\*?|class|interface|(?:const )?enum|namespace) +NAME/,
    /(?:export )?(?:declare )?(?:const|let|var|type) +NAME *[=:<]/,
    /\s+(?:(?:const|let|public|private|protected|static|readonly) ){0,3}NAME *[=:] *(?:async )?(?:function\b|use(?:Callback|Memo)\(|\([^()]*\)[^=()]*=> *\{|\($)/,
    /\s+(?:(?:public|private|protected|static|async|override|get|set) ){0,4}NAME(?:<[^>]*>)?\([^()'"`]*\)(?::[^;=]+)? *\{/,
    /\s+(?:(?:public|private|protected|static|async|override) ){1,4}NAME(?:<[^>]*>)?\($/,
    /(?:[\w$]+\.)+NAME *= *(?:async )?(?:function\b|\()/,
  ),
  go: shapes(/func (?:\([^)]*\) )?NAME/, /(?:type|var|const) NAME/, /\tNAME (?:struct|interface) \{/),
  rust: shapes(
    /\s*(?:pub(?:\([^)]*\))? )?(?:(?:async|const|unsafe|extern "C") ){0,3}(?:fn|struct|enum|trait|type|union|static|const|macro_rules!) +NAME/,
  ),
  ruby: shapes(/\s*(?:private )?(?:def (?:self\.)?|(?:class|module) (?:\w+::)*)NAME/, /\s*([A-Z]\w+) += /),
  c: shapes(
    /# *define +NAME/,
    /(?:typedef )?(?:struct|class|union|enum(?: class)?) +NAME[^;()*]*$/,
    /\} *NAME;/,
    /(?:[A-Za-z_][\w:<>,]*[ *&]+){0,6}(?:\w+::)*~?NAME *\([^;]*$/,
  ),
  java: shapes(
    DECLARED_BY_KEYWORD,
    /\s+(?:public|private|protected|internal|static|override) (?:[\w<>[\],.?]+ ){0,8}NAME(?:<[^>]*>)? *(?:\(|\{ get)/,
    /\s*(?:void|[A-Z][\w<>[\]?]*) NAME\([^;=]*\{$/,
  ),
  php: shapes(DECLARED_BY_KEYWORD),
  style: shapes(/@(?:mixin|function) +NAME/),
  markup: null,
  other: shapes(
    DECLARED_BY_KEYWORD,
    /\s*(?:defmodule|model|message|service|type|input|contract) +(?:\w+\.)*NAME/,
    /\s*(?:CREATE|create) (?:[A-Za-z]+ ){0,2}(?:TABLE|table|VIEW|view|FUNCTION|function) (?:IF NOT EXISTS |if not exists )?["`]?NAME/,
    /NAME *(?:\(\) *\{|<- *function|:: )/,
  ),
}

/** The names that a file defines, judged line by line. Many times quicker than parsing, and works for any language. */
export function findDefinitions(lines: readonly string[], language: LanguageFamily): Definition[] {
  const shape = SHAPES[language]
  if (shape === null) return []
  const definitions: Definition[] = []
  lines.forEach((text, index) => {
    const match = text.length > LONGEST_LINE ? null : shape.exec(text)
    const name = match?.slice(1).find(Boolean)
    if (name !== undefined && !KEYWORDS.has(name)) definitions.push({ name, line: index + 1 })
  })
  return definitions
}
