import { GitCommitHorizontal, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { countOf } from '@/lib/text/wording'
import { commitsOutside } from '@/lib/engine/tasks/commits'
import { CommitLine, Verdict } from './task-commits'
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

/** What the commits say about the plan as a whole, and what waits for a person's word. */
export function CodeFindings({ facts }: { facts: TaskFacts }): ReactNode {
  const { plan } = usePlan()
  const suggestions = facts.tasks.flatMap(
    (task) => facts.backing.get(task.id)?.suggested.map((commit) => ({ task, commit })) ?? [],
  )
  const strays = commitsOutside(plan)
  if (suggestions.length + strays.length === 0) return null
  return (
    <div className="divide-y rounded-lg border">
      {suggestions.length > 0 && (
        <Finding
          icon={<GitCommitHorizontal aria-hidden className="size-4 text-muted" />}
          title={countOf(suggestions.length, 'suggested commit')}
        >
          {suggestions.map(({ task, commit }) => (
            <CommitLine
              key={`${task.id} ${commit.id}`}
              commit={commit}
              note={`Touches the test of ${task.label}: ${task.title}`}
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
          {strays.map((commit) => {
            const { outside, outsideCount } = commit
            const more =
              outsideCount > outside.length ? ` and ${countOf(outsideCount - outside.length, 'more file')}` : ''
            return (
              <CommitLine
                key={commit.id}
                commit={commit}
                note={<span className="font-mono text-ink">{outside.join(', ') + more}</span>}
              />
            )
          })}
        </Finding>
      )}
    </div>
  )
}
