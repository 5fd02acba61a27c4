import {
  autocompletion,
  snippetCompletion,
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete'
import type { EditorState, Extension } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { listAt, pastedRows } from '@/lib/formats/design-text/edit-lines'

const LONGEST_COMPLETED = 200
const NEW_UNIT = [
  '- U#. **${Name}**',
  '  - **Goal:** ${}',
  '  - **Dependencies:** ${None}',
  '  - **Files:**',
  '    - ${}',
  '  - **Acceptance Criteria:**',
  '    - ${}',
].join('\n')

function linesUpTo({ doc }: EditorState, position: number): string[] {
  return doc.sliceString(0, position).split('\n')
}

function pathOption(path: string, isInCode: boolean): Completion {
  return {
    label: path,
    apply(view, _completion, from, to) {
      const isFolder = path.endsWith('/')
      const rest = isInCode ? (/^[^`\s]*`/.exec(view.state.sliceDoc(to, view.state.doc.lineAt(to).to))?.[0] ?? '') : ''
      const insert = isFolder ? path : `${isInCode ? '' : '`'}${path}\``
      view.dispatch({
        changes: { from, to: isFolder ? to : to + rest.length, insert },
        selection: { anchor: from + insert.length },
        userEvent: 'input.complete',
      })
      if (isFolder) startCompletion(view)
    },
  }
}

/** Paths are completed among a unit's files, and anywhere after an opening backtick. */
async function completePaths(
  { state, pos }: CompletionContext,
  pathsLike: (typed: string) => Promise<string[]>,
): Promise<CompletionResult | null> {
  const lines = linesUpTo(state, pos)
  const line = lines.at(-1) ?? ''
  const isInCode = line.split('`').length % 2 === 0
  const typed = (isInCode ? /[^`]*$/ : /(?<=^|\s)[^\s,`*:]*$/).exec(line)?.[0] ?? ''
  if (typed.length < 2 || typed.length > LONGEST_COMPLETED || !(isInCode || listAt(lines) === 'files')) return null
  const paths = await pathsLike(typed)
  return { from: pos - typed.length, filter: false, options: paths.map((path) => pathOption(path, isInCode)) }
}

function completeUnit({ state, pos }: CompletionContext): CompletionResult | null {
  const lines = linesUpTo(state, pos)
  const { from, to } = state.doc.lineAt(pos)
  const isInUnits = /units/i.test(lines.findLast((line) => line.startsWith('## ')) ?? '')
  if (!isInUnits || pos !== to || !/^\s*(?:- )?U$/.test(lines.at(-1) ?? '')) return null
  const numbers = [...state.doc.toString().matchAll(/^\W*U(\d{1,6})\./gm)].map(([, number]) => Number(number))
  const template = NEW_UNIT.replace('#', String(Math.max(0, ...numbers) + 1))
  const snippet = snippetCompletion(template, { label: 'A new unit' })
  const apply: Completion['apply'] = (view, completion) => {
    // A snippet takes the indentation of its line, and a unit has none.
    view.dispatch({ changes: { from, to } })
    if (typeof snippet.apply === 'function') snippet.apply(view, completion, from, from)
  }
  return { from, filter: false, options: [{ label: snippet.label, apply }] }
}

const pasteAsRows = EditorView.domEventHandlers({
  paste({ clipboardData }, view) {
    const { from, to } = view.state.doc.lineAt(view.state.selection.main.head)
    const pasted = clipboardData?.getData('text/plain') ?? ''
    const insert = view.state.selection.main.empty ? pastedRows(linesUpTo(view.state, to), pasted) : null
    if (insert === null) return false
    const selection = { anchor: from + insert.length }
    view.dispatch({ changes: { from, to, insert }, selection, userEvent: 'input.paste', scrollIntoView: true })
    return true
  },
})

/** What the editor knows of a Design: paths and new units to complete, and lists to make rows of. */
export function designAssists(pathsLike: (typed: string) => Promise<string[]>): Extension {
  const sources = [completeUnit, (context: CompletionContext) => completePaths(context, pathsLike)]
  // Nothing is marked at first, so that Enter after a new file's path starts a line and picks no look-alike.
  return [autocompletion({ override: sources, icons: false, selectOnOpen: false }), pasteAsRows]
}
