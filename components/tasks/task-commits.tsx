import { GitCommitHorizontal } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { actualWork } from '@/lib/engine/tasks/actual-work'
import type { Backing, PlanCommit } from '@/lib/engine/tasks/commits'
import type { Task } from '@/lib/engine/tasks/task'
import { WorkMarks } from './planned-and-actual'
import { FLAG_NAMES, TickedText } from './task-marks'

export function CommitLine({
  commit,
  note,
  children,
}: {
  commit: PlanCommit
  note?: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <li className="flex flex-wrap items-start gap-x-2 gap-y-1">
      <GitCommitHorizontal aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
      <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
        <p>{commit.subject}</p>
        <p className="text-xs text-muted">
          <span className="font-mono">{commit.id.slice(0, 7)}</span> on {commit.branch} · {commit.author} ·{' '}
          <Time at={commit.at} />
        </p>
        {note && <p className="text-xs text-muted">{note}</p>}
      </div>
      {children}
    </li>
  )
}

export function whySuggested({ id, test }: Task, { links }: PlanCommit): string {
  const paths = links.find(({ taskId }) => taskId === id)?.paths
  if (paths?.length === 0) return 'It names the task, but changes none of its files.'
  return paths?.includes(test ?? '') === false ? 'Its short id may mean this task.' : 'It changes the task’s test.'
}

/** The answers that are still open to a commit that was suggested for a task. */
export function Verdict({ task, commit }: { task: Task; commit: PlanCommit }): ReactNode {
  const { canEdit, send } = usePlan()
  const state = commit.links.find(({ taskId }) => taskId === task.id)?.state
  if (!canEdit || state === 'named') return null
  const answer = (accept: boolean): ReactNode => (
    <Button
      size="sm"
      variant={accept && state === 'suggested' ? 'secondary' : 'ghost'}
      aria-label={`${accept ? 'Accept' : 'Dismiss'} ${commit.id.slice(0, 7)} for ${task.label}`}
      onClick={() => void send({ type: 'judgeCommit', taskId: task.id, commit: commit.id, accept })}
    >
      {accept ? 'Accept' : 'Dismiss'}
    </Button>
  )
  return (
    <span className="flex gap-1">
      {state !== 'accepted' && state !== 'matched' && answer(true)}
      {state !== 'dismissed' && answer(false)}
    </span>
  )
}

export function TaskCommits({ task, backing }: { task: Task; backing: Backing | undefined }): ReactNode {
  const { plan } = usePlan()
  if (!backing) return null
  const { commits, suggested, dismissed, flag } = backing
  const lines = (some: PlanCommit[], noteOn?: (commit: PlanCommit) => string): ReactNode =>
    some.map((commit) => (
      <CommitLine key={commit.id} commit={commit} note={noteOn?.(commit)}>
        <Verdict task={task} commit={commit} />
      </CommitLine>
    ))
  return (
    <>
      {flag && (
        <Notice tone="warn" title={FLAG_NAMES[flag]}>
          {flag === 'tick-without-code'
            ? 'No commit for this task, on any fetched branch, changes its files.'
            : 'A commit backs this task. Tick it if it is done.'}
        </Notice>
      )}
      {commits.length > 0 && <WorkMarks work={actualWork(task, backing)} />}
      <ul className="space-y-2 empty:hidden">
        {lines(commits)}
        {lines(suggested, (commit) => `Suggested. ${whySuggested(task, commit)}`)}
        {lines(dismissed, () => 'Dismissed.')}
      </ul>
      {commits.length === 0 && (
        <p className="text-xs text-muted">
          <TickedText
            text={`Put \`${plan.key}-${task.label}\` in the message of a commit that changes its files, on any branch.`}
          />
        </p>
      )}
    </>
  )
}
