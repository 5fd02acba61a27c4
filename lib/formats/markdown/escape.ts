// Text is kept as its author typed it, Markdown and all. Only what would break out of its place is escaped, in ways
// that any renderer undoes, and `unescaped` undoes exactly those.

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u00A0\u2028\u2029\uFEFF]/gu
const OPENS_BLOCK = /^(?:(?:[-+*]|\d+[.)])(?:\s|$)|[#>|•◦▪‣·–]|```|~~~|[-*_= ]+$|\[.?\]|\[.*\]:|<)/su

export function reference(character: string): string {
  return `&#${character.codePointAt(0) ?? 0};`
}

/** So that a reference which the author typed is not taken for one of ours. */
export function guardReferences(text: string): string {
  return text.replace(/&(?=#\d)/g, reference)
}

export function resolveReferences(text: string): string {
  return text.replace(/&#(\d{1,5});/g, (_, code: string) => String.fromCodePoint(Number(code)))
}

function onOneLine(text: string): string {
  return guardReferences(text)
    .replace(UNPRINTABLE, reference)
    .replace(/^\s|\s$/g, reference)
}

/** Text for the middle of a line. */
export function inline(text: string): string {
  return onOneLine(text)
    .replace(/\\(?=<)/g, reference)
    .replace(/`[^`]*`|<(?=[a-z/!?])/gi, (match) => (match === '<' ? '\\<' : match))
}

/** Text that opens a line or a list item. */
export function leading(text: string): string {
  const escaped = inline(text)
  return OPENS_BLOCK.test(escaped) ? reference(escaped) + escaped.slice(1) : escaped
}

export function unescaped(source: string): string {
  return resolveReferences(source.replaceAll('\\<', '<'))
}

/** A path or a name as a code span. `resolveReferences` reads its inside. */
export function escapedCode(text: string): string {
  return `\`${onOneLine(text).replaceAll('`', reference)}\``
}

/** Markdown that is already on one line, made safe in a table. */
export function cell(markdown: string): string {
  return markdown.replace(/\\(?=\|)/g, reference).replaceAll('|', '\\|')
}

export function link(text: string, target: string): string {
  const safe = encodeURI(target.toWellFormed()).replaceAll('(', '%28').replaceAll(')', '%29')
  return `[${inline(text).replace(/[[\]]|\\$/g, reference)}](${safe})`
}
