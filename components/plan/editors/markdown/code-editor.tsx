import { acceptCompletion, moveCompletionSelection, selectedCompletion } from '@codemirror/autocomplete'
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands'
import { markdown } from '@codemirror/lang-markdown'
import { lintGutter, setDiagnostics } from '@codemirror/lint'
import { Prec, Transaction, type ChangeSpec } from '@codemirror/state'
import { EditorView, keymap, lineNumbers, type KeyBinding } from '@codemirror/view'
import { diffLines } from 'diff'
import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  type ReactNode,
  type Ref,
} from 'react'
import { designAssists } from './assists'
import { look } from './look'
import type { Note } from './notes'

const MOST_EDITS = 2_000

export interface CodeEditorHandle {
  goTo: (line: number) => void
  /** Changes the text as typing would, so that it can be undone. */
  rewrite: (text: string) => void
}

/** Only the lines that differ, so that the caret and the scrolling stay where they are. */
function changesTo(view: EditorView, text: string): ChangeSpec {
  const old = view.state.doc.toString()
  const parts = diffLines(old, text, { maxEditLength: MOST_EDITS })
  let at = 0
  const changes = parts?.flatMap(({ value, added, removed }): ChangeSpec[] => {
    if (added) return [{ from: at, insert: value }]
    at += value.length
    return removed ? [{ from: at - value.length, to: at }] : []
  })
  return changes ?? { from: 0, to: old.length, insert: text }
}

/** Tab takes the marked completion, or else the first. */
function takeCompletion(view: EditorView): boolean {
  // A completion is also pending after any word, with nothing on show. Tab then indents, or goes to a new unit's next field.
  if (!view.dom.querySelector('.cm-tooltip-autocomplete')) return false
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view)
  acceptCompletion(view)
  return true
}

export function CodeEditor({
  ref,
  label,
  describedBy,
  text,
  notes,
  pathsLike,
  onChange,
  onSave,
}: {
  ref: Ref<CodeEditorHandle>
  label: string
  describedBy: string
  text: string
  /** Null while they are of an earlier text. Those on show then move along with their lines. */
  notes: Note[] | null
  pathsLike: (typed: string) => Promise<string[]>
  onChange: (text: string) => void
  onSave: () => void
}): ReactNode {
  const parent = useRef<HTMLDivElement>(null)
  const editor = useRef<EditorView>(null)
  const changed = useEffectEvent(onChange)
  const save = useEffectEvent(onSave)
  const complete = useEffectEvent(pathsLike)
  const firstText = useEffectEvent(() => text)

  useLayoutEffect(() => {
    const saveKey = (key: string): KeyBinding => ({
      key,
      run() {
        save()
        return true
      },
    })
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: firstText(),
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        markdown({ completeHTMLTags: false }),
        designAssists((typed) => complete(typed)),
        Prec.highest(keymap.of([{ key: 'Tab', run: takeCompletion }, saveKey('Mod-s'), saveKey('Mod-Enter')])),
        keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
        look,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label, 'aria-describedby': describedBy, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote)))
            changed(state.doc.toString())
        }),
      ],
    })
    editor.current = view
    return () => view.destroy()
  }, [label, describedBy])

  useLayoutEffect(() => {
    const view = editor.current
    if (!view || view.state.doc.toString() === text) return
    // Undo must not take back a teammate's change.
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)]
    view.dispatch({ changes: changesTo(view, text), annotations })
  }, [text])

  const marks = notes && JSON.stringify(notes.map(({ line, severity, message }) => ({ line, severity, message })))
  useEffect(() => {
    const view = editor.current
    if (!view || marks === null) return
    const { doc } = view.state
    const diagnostics = (JSON.parse(marks) as Note[]).map(({ line, severity, message }) => {
      const { from, to, text: words } = doc.line(Math.min(line, doc.lines))
      return { from: from + words.search(/[^\s-]|$/), to, severity, message }
    })
    view.dispatch(setDiagnostics(view.state, diagnostics))
  }, [marks, text])

  useImperativeHandle(ref, () => ({
    goTo(line) {
      const view = editor.current
      if (!view) return
      const anchor = view.state.doc.line(Math.min(line, view.state.doc.lines)).to
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) })
      view.focus()
    },
    rewrite(next) {
      editor.current?.dispatch({ changes: changesTo(editor.current, next), userEvent: 'input' })
      editor.current?.focus()
    },
  }))

  return <div ref={parent} />
}
