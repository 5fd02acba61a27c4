import { clsx } from 'clsx'
import { CircleX, Info, TriangleAlert } from 'lucide-react'
import { useId, useRef, type FocusEvent, type ReactNode } from 'react'
import { ROWS } from '@/components/evidence/lists'
import { DesignFit, useOpenFindings } from '@/components/plan/editors/design-findings'
import { useCompletePath } from '@/components/plan/fields/use-paths'
import { useMending } from '@/components/plan/gates/use-mending'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { TextDiff } from '@/components/ui/text-diff'
import { mergeSnapshots, snapshotOf, type Snapshot } from '@/lib/engine/units/patch'
import { labelledUnits } from '@/lib/formats/design-text/read-design-text'
import { writeDesignText } from '@/lib/formats/design-text/write-design-text'
import { countOf, listOf } from '@/lib/text/wording'
import { CodeEditor, type CodeEditorHandle } from './code-editor'
import { notesOn, type Note } from './notes'
import { useDesignText, type DesignText } from './use-design-text'

const MOST_NOTES = 50
const LOOKS = {
  error: { icon: CircleX, colour: 'text-bad', name: 'Error' },
  warning: { icon: TriangleAlert, colour: 'text-warn', name: 'Warning' },
  info: { icon: Info, colour: 'text-muted', name: 'Note' },
}

function NoteRow({
  note,
  onGoTo,
  onEdit,
}: {
  note: Note
  onGoTo: () => void
  onEdit: (text: string) => void
}): ReactNode {
  const { icon: Icon, colour, name } = LOOKS[note.severity]
  return (
    <li className="flex items-start gap-2 px-3 py-1.5 text-xs">
      <Icon role="img" aria-label={name} className={clsx('mt-1.5 size-3.5 shrink-0', colour)} />
      <button
        type="button"
        className="w-14 shrink-0 py-1 text-left text-accent tabular-nums hover:underline"
        onClick={onGoTo}
      >
        Line {note.line}
      </button>
      <div className="min-w-0 flex-1 items-start gap-3 sm:flex">
        <p className="min-w-0 flex-1 py-1 wrap-anywhere">{note.message}</p>
        <div className="flex shrink-0 gap-1.5">
          {note.actions?.map(({ label, about, edited, run }, index) => (
            <Button
              key={label}
              size="sm"
              variant={index === 0 ? 'secondary' : 'ghost'}
              aria-label={`${label}: ${about}`}
              onClick={() => (edited ? onEdit(edited()) : run?.())}
            >
              {label}
            </Button>
          ))}
        </div>
      </div>
    </li>
  )
}

function Clashes({ draft: { clashes, origin, read, save } }: { draft: DesignText }): ReactNode {
  const { plan } = usePlan()
  if (clashes.length === 0) return null
  const [mine, theirs] = [{ ...read.design, units: labelledUnits(read) }, snapshotOf(plan)]
  const outcome = (stands: Snapshot, yields: Snapshot): string =>
    writeDesignText(mergeSnapshots(plan, [origin.design, stands, yields]).merged)
  const actions = (
    <>
      <Button size="sm" onClick={() => void save('mine')}>
        Keep mine
      </Button>
      <Button size="sm" onClick={() => void save('theirs')}>
        Take theirs
      </Button>
    </>
  )
  const parts = listOf(clashes.map(({ description }) => description))
  return (
    <Notice tone="warn" title={`Someone else changed ${parts} while you were typing.`} actions={actions}>
      <p className="text-xs text-muted">
        Keeping yours would change theirs like this. Either way, all your other changes are saved.
      </p>
      <TextDiff before={outcome(theirs, mine)} after={outcome(mine, theirs)} />
    </Notice>
  )
}

function statusOf({ state, read, clashes }: DesignText): string {
  if (state !== 'unsaved') return state === 'saved' ? 'No unsaved changes' : 'Saving…'
  const errors = read.problems.length + clashes.length
  return errors > 0 ? `Not saved: ${countOf(errors, 'line')} to settle first` : 'Saves when you leave the editor'
}

/** The whole Design in one editor. Half-typed text would read as removals, so it is saved on leaving, not on a pause. */
export function DesignMarkdown(): ReactNode {
  const { plan } = usePlan()
  const draft = useDesignText()
  const editor = useRef<CodeEditorHandle>(null)
  const hintId = useId()
  const { text, readText, state, save } = draft
  const isRead = readText === text
  const findings = useOpenFindings(draft.read.design.units)
  const pathsLike = useCompletePath()
  const notes = notesOn(draft, plan, findings, useMending())

  function onBlur({ currentTarget, relatedTarget }: FocusEvent): void {
    // Going to another window, as to copy some paths, is not leaving.
    if (document.hasFocus() && !currentTarget.contains(relatedTarget)) void save()
  }

  return (
    // It takes the focus itself where a button does not, as in Safari, so that no click inside counts as leaving.
    <div tabIndex={-1} className="space-y-3 outline-none" onBlur={onBlur}>
      <div className="rounded-lg border border-line-strong has-[.cm-focused]:border-accent">
        <div className="flex min-h-10 items-center gap-1.5 border-b px-3">
          <p role="status" className="mr-auto text-xs text-muted">
            {statusOf(draft)}
          </p>
          {state !== 'saved' && (
            <>
              <Button
                size="sm"
                variant="ghost"
                disabled={state === 'saving'}
                onClick={() => editor.current?.rewrite(draft.written)}
              >
                Discard
              </Button>
              <Button size="sm" variant="primary" aria-keyshortcuts="Control+S Meta+S" onClick={() => void save()}>
                Save
              </Button>
            </>
          )}
        </div>
        <CodeEditor
          ref={editor}
          label="The Design as Markdown"
          describedBy={hintId}
          text={text}
          notes={isRead ? notes : null}
          pathsLike={pathsLike}
          onChange={draft.change}
          onSave={() => void save()}
        />
        <p id={hintId} className="border-t px-3 py-1.5 text-xs text-muted">
          Under Files, paste a list or type part of a path, and Tab completes it. U on an empty line starts a unit. Ctrl
          or ⌘ S saves. Esc, then Tab, leaves the editor.
        </p>
      </div>
      <Clashes draft={draft} />
      {notes.length > 0 && (
        <ul aria-label="Findings by line" className={ROWS}>
          {notes.slice(0, MOST_NOTES).map((note, index) => (
            <NoteRow
              key={index}
              note={note}
              onGoTo={() => editor.current?.goTo(note.line)}
              onEdit={(edited) => isRead && editor.current?.rewrite(edited)}
            />
          ))}
        </ul>
      )}
      <DesignFit />
    </div>
  )
}
