import { CirclePlus, GitCommitHorizontal, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { isOpen } from '@/lib/engine/hosts/pull-request'
import { countOf } from '@/lib/text/wording'
import { changesOutside, type OutsideChange } from '@/lib/engine/tasks/actual-work'
import { openOmissions } from '@/lib/engine/tasks/omissions'
import { MissedFileRow } from './missed-file-row'
import { OutsideFiles } from './outside-files'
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

function StrayCommit({ commit, files, more }: OutsideChange): ReactNode {
  const { send } = usePlan()
  return (
    <CommitLine commit={commit}>
      <div className="basis-full pl-6">
        <OutsideFiles
          source={commit.id.slice(0, 7)}
          files={files}
          more={more}
          onAccept={(paths) => void send({ type: 'acceptChanges', commit: commit.id, paths })}
        />
      </div>
    </CommitLine>
  )
}

/** What the commits say about the plan as a whole, and what waits for a person's word. */
export function CodeFindings({ facts }: { facts: TaskFacts }): ReactNode {
  const { plan } = usePlan()
  const suggestions = facts.tasks.flatMap(
    (task) => facts.backing.get(task.id)?.suggested.map((commit) => ({ task, commit })) ?? [],
  )
  // An open pull request lists its own.
  const open = plan.pullRequests?.filter(isOpen) ?? []
  const strays = changesOutside(plan).filter(
    ({ commit }) => !open.some(({ number, branch }) => number === commit.pullRequest || branch === commit.branch),
  )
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
            <StrayCommit key={change.commit.id} {...change} />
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
