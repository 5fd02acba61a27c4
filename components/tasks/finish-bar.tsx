import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { countOf } from '@/lib/text/wording'
import { backingOf } from '@/lib/engine/tasks/commits'
import { isFinished, liveTasks } from '@/lib/engine/tasks/task'

/** The next step once no task is left. It owns up to ticks that the repository does not bear out. */
export function FinishBar({ className }: { className: string }): ReactNode {
  const { plan, canEdit, send, unsaved } = usePlan()
  const tasks = liveTasks(plan.tasks)
  if (!canEdit || tasks.length === 0 || !tasks.every(({ status }) => isFinished(status))) return null
  const backing = backingOf(plan)
  const unbacked = tasks.filter(({ id, status }) => status === 'completed' && !backing.get(id)?.commits.length).length
  return (
    <section aria-label="Next step" className={className}>
      <p role="status" className="min-w-40 flex-1">
        Every task is finished.{' '}
        {unbacked > 0 && <span className="text-muted">No commit backs {countOf(unbacked, 'tick')} yet.</span>}
      </p>
      <Button
        variant="primary"
        icon={CircleCheck}
        busy={unsaved.commands.some(({ type }) => type === 'end')}
        onClick={() => void send({ type: 'end', as: 'done' })}
      >
        Mark as done
      </Button>
    </section>
  )
}
