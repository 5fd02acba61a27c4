import { useState, type ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import type { PastChange } from '@/lib/engine/artifacts/basis'
import { countOf } from '@/lib/text/wording'
import { DraftProposal } from './draft-proposal'
import { usePlan } from './plan-context'

/** Goes once someone has edited the files: they are then no longer the draft's guess. */
export function GuessNotice(): ReactNode {
  const { basis, units = [], fileNotes = [] } = usePlan().plan.design ?? {}
  const planned = units.flatMap(({ files }) => files.filter(({ intent }) => intent !== 'test'))
  const isAsGuessed =
    planned.length === fileNotes.length && planned.every(({ path }) => fileNotes.some((note) => note.path === path))
  if (!basis?.guess || !isAsGuessed) return null
  return (
    <Notice tone="warn" title="These files are a guess">
      {basis.guess} Check them, or start from a past change below.
    </Notice>
  )
}

function PastChangeRow({ change, action }: { change: PastChange; action: ReactNode }): ReactNode {
  const { commit, subject, date, files } = change
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-2 p-3">
      <div className="min-w-0 flex-1 basis-64 space-y-0.5">
        <p className="font-medium wrap-anywhere">{subject}</p>
        <details className="text-xs text-muted">
          <summary className="cursor-pointer">
            <span className="font-mono">{commit.slice(0, 8)}</span> · {date.slice(0, 10)} ·{' '}
            {countOf(files.length, 'file')}
          </summary>
          <ul className="mt-1 space-y-0.5 pl-3 font-mono wrap-anywhere">
            {files.map(({ path, isNew }) => (
              <li key={path}>
                {path}
                {isNew && <span className="font-sans"> (new then)</span>}
              </li>
            ))}
          </ul>
        </details>
      </div>
      {action}
    </li>
  )
}

/** The past changes that the Design was drafted from. Any of them, or any commit, can be followed instead. */
export function Precedents(): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [named, setNamed] = useState('')
  const { precedents = [], followed } = plan.design?.basis ?? {}
  const { jobId, from, fromFailure, proposal } = plan.drafting.design
  const startFrom = (commit: string): void => void send({ type: 'draftAgain', kind: 'design', from: commit })
  if (precedents.length === 0 && !canEdit) return null

  const actionFor = ({ commit }: PastChange): ReactNode => {
    if (commit === followed) return <Badge tone="accent">Followed</Badge>
    return (
      canEdit && (
        <Button size="sm" busy={jobId !== null && from === commit} onClick={() => startFrom(commit)}>
          Start from this change
        </Button>
      )
    )
  }
  return (
    <Section title="Past changes like this one">
      <div className="space-y-3">
        {precedents.length === 0 ? (
          <p className="text-muted">None was found in the history.</p>
        ) : (
          <ul className="divide-y rounded-lg border">
            {precedents.map((change) => (
              <PastChangeRow key={change.commit} change={change} action={actionFor(change)} />
            ))}
          </ul>
        )}
        {canEdit && (
          <form
            className="flex max-w-md gap-2"
            onSubmit={(event) => {
              event.preventDefault()
              startFrom(named.trim())
            }}
          >
            <Input
              aria-label="A commit to start from"
              placeholder="A commit’s id"
              required
              spellCheck={false}
              value={named}
              onChange={(event) => setNamed(event.target.value)}
            />
            <Button type="submit" busy={jobId !== null && from === named.trim()}>
              Start from this commit
            </Button>
          </form>
        )}
        {fromFailure && canEdit && <Notice tone="bad">{fromFailure}</Notice>}
        {from && proposal && canEdit && <DraftProposal draft={proposal.draft} />}
      </div>
    </Section>
  )
}
