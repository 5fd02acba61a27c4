import { CirclePlus, GitCommitHorizontal, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { countOf } from '@/lib/text/wording'
import { changesOutside, type OutsideChange } from '@/lib/engine/tasks/actual-work'
import { openOmissions } from '@/lib/engine/tasks/omissions'
import { MissedFileRow } from './missed-file-row'
import { CommitLine, Verdict, whySuggested } from './task-commits'
import type { TaskFacts } from './task-facts'

function Finding({ icon, title, children }: { icon: ReactNode; title: string; children: ReactNode }): ReactNode {
  return (
    <details className="px-3">
      <summary className="py-2">
        <span className="mx-1 inline-block align-middle">{icon}</span> {title}
      </summary>
      <ul aria-label={title} tabIndex={0} className="max-h-72 space-y-3 overflow-y-auto pb-3 pl-4">
        {children}
      </ul>
    </details>
  )
}

function OutsideFiles({ commit, files, more }: OutsideChange): ReactNode {
  const { canEdit, send } = usePlan()
  const accept = (words: string, label: string, paths: string[]): ReactNode => (
    <Button size="sm" aria-label={label} onClick={() => void send({ type: 'acceptChanges', commit: commit.id, paths })}>
      {words}
    </Button>
  )
  const all = files.map(({ path }) => path)
  return (
    <CommitLine commit={commit}>
      {canEdit && all.length > 1 && accept('Accept all', `Accept all of ${commit.id.slice(0, 7)} into the plan`, all)}
      <ul className="basis-full space-y-1 pl-6">
        {files.map(({ path, intent }) => (
          <li key={path} className="flex items-center gap-2 text-xs">
            <span className="w-12 shrink-0 text-muted capitalize">{intent}</span>
            <span className="min-w-0 flex-1 font-mono wrap-anywhere">{path}</span>
            {canEdit && accept('Accept into the plan', `Accept into the plan: ${path}`, [path])}
          </li>
        ))}
        {more > 0 && <li className="text-xs text-muted">And {countOf(more, 'more file')}.</li>}
      </ul>
    </CommitLine>
  )
}

/** What the commits say about the plan as a whole, and what waits for a person's word. */
export function CodeFindings({ facts }: { facts: TaskFacts }): ReactNode {
  const { plan } = usePlan()
  const suggestions = facts.tasks.flatMap(
    (task) => facts.backing.get(task.id)?.suggested.map((commit) => ({ task, commit })) ?? [],
  )
  const strays = changesOutside(plan)
  const missed = openOmissions(plan)
  if (suggestions.length + strays.length + missed.length === 0) return null
  return (
    <div className="divide-y rounded-lg border">
      {suggestions.length > 0 && (
        <Finding
          icon={<GitCommitHorizontal aria-hidden className="size-4 text-muted" />}
          title={countOf(suggestions.length, 'possible commit')}
        >
          {suggestions.map(({ task, commit }) => (
            <CommitLine
              key={`${task.id} ${commit.id}`}
              commit={commit}
              note={`For ${task.label}, “${task.title}”. ${whySuggested(task, commit)}`}
            >
              <Verdict task={task} commit={commit} />
            </CommitLine>
          ))}
        </Finding>
      )}
      {strays.length > 0 && (
        <Finding
          icon={<TriangleAlert aria-hidden className="size-4 text-warn" />}
          title={`${countOf(strays.length, 'commit')} changed files outside the plan`}
        >
          {strays.map((change) => (
            <OutsideFiles key={change.commit.id} {...change} />
          ))}
        </Finding>
      )}
      {missed.length > 0 && (
        <Finding
          icon={<CirclePlus aria-hidden className="size-4 text-warn" />}
          title={`The commits may have left out ${countOf(missed.length, 'file')}`}
        >
          {missed.map((file) => (
            <MissedFileRow key={file.path} file={file} />
          ))}
        </Finding>
      )}
    </div>
  )
}
