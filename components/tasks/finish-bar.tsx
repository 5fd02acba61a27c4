import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { openWork } from '@/lib/engine/tasks/actual-work'
import { isFinished, liveTasks } from '@/lib/engine/tasks/task'
import { useMarkDone } from './use-mark-done'

/** The next step once no task is left. It owns up to ticks that the repository does not bear out. */
export function FinishBar({ className }: { className: string }): ReactNode {
  const { plan, canEdit, unsaved } = usePlan()
  const [markDone, dialog] = useMarkDone()
  const tasks = liveTasks(plan.tasks)
  if (!canEdit || tasks.length === 0 || !tasks.every(({ status }) => isFinished(status))) return null
  const open = openWork(plan)
  return (
    <section aria-label="Next step" className={className}>
      <p role="status" className="min-w-40 flex-1">
        Every task is finished. <span className="text-muted">{open.join(' ') || 'Nothing waits to be merged.'}</span>
      </p>
      <Button
        variant={open.length > 0 ? 'secondary' : 'primary'}
        icon={CircleCheck}
        busy={unsaved.commands.some(({ type }) => type === 'end')}
        onClick={markDone}
      >
        Mark as done
      </Button>
      {dialog}
    </section>
  )
}
