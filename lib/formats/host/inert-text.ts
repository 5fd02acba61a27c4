import { maskSecrets } from '@/lib/text/secrets'

// A host acts on what it finds in text: it notifies @names, closes the issue after "fixes", links addresses, and on
// GitLab runs a line that starts with a slash. No backslash prevents those, but a zero-width space does.
const BREAK = '\u200B'
const SIGILS = /[@#!%&~$:](?=[^\s\u200B])|www(?=\.)|GH(?=-\d)|^(?=\/)/gi
/** A squash can copy the text into a commit's message, where code is no shelter. */
const ISSUE_SIGILS = /[#!](?=\d)|GH(?=-\d)|\/(?=(?:issues|work_items)\/\d)/gi

function oneLine(text: string): string {
  return maskSecrets(text.toWellFormed())
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
}

/** For a title or a commit's message, which is no Markdown. */
export function inertTitle(text: string): string {
  return oneLine(text).replace(SIGILS, `$&${BREAK}`)
}

export function inertCode(text: string): string {
  const inside = oneLine(text).replace(ISSUE_SIGILS, `$&${BREAK}`)
  const fence = '`'.repeat(Math.max(0, ...(inside.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  return fence.length > 1 || inside === '' ? `${fence} ${inside} ${fence}` : `\`${inside}\``
}

/** Someone's words as one line of Markdown that shows them and does nothing else. What they set as code stays code. */
export function inertText(text: string): string {
  const pieces = oneLine(text).split(/(?<!`)`([^`]+)`(?!`)/)
  const escaped = pieces.map((piece, index) =>
    index % 2 === 1 ? inertCode(piece) : piece.replace(SIGILS, `$&${BREAK}`).replace(/[\\`*_[\]<>|~&$#{]/g, '\\$&'),
  )
  return escaped.join('').replace(/^(\d+(?=[.)]))?([-+=.)])/, '$1\\$2')
}
