const OPENING = /^ {0,3}(`{3,}|~{3,}) *(markdown|md|gfm|text|txt|plaintext|xml|json|)\s*$/i
const COLOUR_CODE = /\p{Cc}(?<![\n\t])\[[\d;]*m/gu
const ANY_FENCE = /^ {0,3}(?:`{3}|~{3})/
const STRUCTURE = /^\s{0,40}(?:#{1,6} |---\s*$|<task|(?:[-+*]|\d{1,9}[.)]) \\?\[.?\\?\])/
const LIST_ITEM = /^\s{0,40}(?:[-+*]|\d{1,9}[.)]) /
const ESCAPED_BOX = /^\s{0,40}(?:\\?[-+*] +|\d{1,9}\\?[.)] +)?\\\[.?\\?\]|^\s{0,40}(?:\\[-+*]|\d{1,9}\\[.)]) +\[.?\]/

/** Exporters leave code spans as they are, so a backslash inside one is the author's. */
function unescaped(line: string): string {
  return line.replace(/\\([!-/:-@[-`{-~])|`[^`]*`/g, (span, sign?: string) => sign ?? span)
}

/** A chat wraps a whole plan in a fence, with a few words around it. A fence inside a document is an example. */
function withoutFence(lines: string[]): string[] {
  const start = lines.findIndex((line) => ANY_FENCE.test(line))
  const [, fence, language = ''] = OPENING.exec(lines[start] ?? '') ?? []
  if (fence === undefined) return lines
  // The plan's own fences are often no shorter than the one around it, so only the last can close that.
  const closing = lines.findLastIndex((line, at) => at > start && line.trim() === fence)
  const end = closing < 0 ? lines.length : closing
  const [above, inside, below] = [lines.slice(0, start), lines.slice(start + 1, end), lines.slice(end + 1)]
  const around = [...above, ...below]
  const isPlan =
    inside.some((line) => STRUCTURE.test(line) || /^\s*"tasks":|^\{"/.test(line)) &&
    (/^(?:markdown|md)$/i.test(language) || inside.join('').length > around.join('').length)
  if (!isPlan || around.some((line) => STRUCTURE.test(line)) || above.some((line) => LIST_ITEM.test(line))) return lines
  return lines.map((line, at) => (at > start && at < end ? line : ''))
}

/** A plan's own Markdown, from a copy that was fenced, escaped or coloured by a terminal. Every line keeps its number. */
export function unwrapPlan(text: string): string {
  const lines = withoutFence(text.replace(COLOUR_CODE, '').split('\n'))
  const isEscaped = lines.some((line) => /^\\#/.test(line)) && !lines.some((line) => /^#{1,6} /.test(line))
  return (isEscaped ? lines.map(unescaped) : lines).join('\n')
}

/** Editors that know no task lists save `- [ ] a_b` as `- \[ \] a\_b`, and escape the lines around it alike. */
export function withPlainCheckboxes(text: string): string {
  const lines = text.split('\n')
  if (!lines.some((line) => ESCAPED_BOX.test(line))) return text
  const isThroughout = !lines.some((line) => /^\s{0,40}[-+*] \[.\] /.test(line))
  return lines.map((line) => (isThroughout || ESCAPED_BOX.test(line) ? unescaped(line) : line)).join('\n')
}
