const COMMENT_LANGUAGES =
  /^(?:[cm]?[jt]sx?|c|cc|cpp|cxx|h|hpp|cs|go|java|kts?|rs|swift|php|s?css|less|sql|scala|dart|mm?)$/
const TEMPLATE_LANGUAGES = /^(?:[cm]?[jt]sx?|go)$/

function blockComment(source: string): string | null {
  const closer = source.search(/(?:^|\s)\*+\/[ \t}]*$/m)
  if (closer === -1) return /^\s*\*(?: |$)/m.exec(source)?.index === 0 ? '/*' : null
  return source.slice(0, closer).includes('/*') ? null : '/*'
}

/** Triple quotes that open follow a colon or an operator, or have their text after them. */
function docstring(source: string): string | null {
  const quotes = /"""|'''/.exec(source)
  if (!quotes) return null
  const before = source.slice(0, quotes.index)
  const [rest = '', next = ''] = source.slice(quotes.index + 3).split('\n')
  if (!/^[\s,)]*$/.test(rest)) return null
  if (before.trim() === '')
    return /^\s*(?:$|[\w.]+ ?[=(]|(?:def|class|if|for|return|import|from) )/.test(next) ? quotes[0] : null
  return /(?:[:=(,[]|\breturn)\s*[bfru]{0,2}$/i.test(before.slice(-200)) ? null : quotes[0]
}

function template(source: string): string | null {
  const code = source.replace(/^\s*(?:\/\/|\/?\*).*$/gm, '')
  const isUnpaired = code.split('`').length % 2 === 0
  return isUnpaired && /^[^`]*(?<![\w(=,] ?)`[ \t,;)]*$/m.exec(code)?.index === 0 ? '`' : null
}

/**
 * The delimiter of the comment or string that an excerpt begins inside, if any. Without it a highlighter takes the
 * closing delimiter for an opening one. Only the excerpt is stored, so this is read from how the first delimiter sits.
 */
export function cutOpener(language: string, source: string): string | null {
  if (/^pyi?$/.test(language)) return docstring(source)
  if (/^(?:x?html|xml|svg)$/.test(language)) return /<!--|-->/.exec(source)?.[0] === '-->' ? '<!--' : null
  if (!COMMENT_LANGUAGES.test(language)) return null
  return blockComment(source) ?? (TEMPLATE_LANGUAGES.test(language) ? template(source) : null)
}
