import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useViewLink } from '@/components/plan/use-view-link'
import { ButtonLink } from '@/components/ui/button'
import type { Plan } from '@/lib/engine/plan/plan'
import { lacksTasks } from '@/lib/engine/tasks/preview-slicing'
import { isFinished, liveTasks } from '@/lib/engine/tasks/task'
import { countOf } from '@/lib/text/wording'

function stateOf(plan: Plan): string {
  if (plan.slicing === 'unasked') return 'The plan is ready for its tasks.'
  if (plan.slicing === 'declined') return 'The plan stands without tasks.'
  if (lacksTasks(plan)) return 'A criterion has no task yet.'
  const tasks = liveTasks(plan.tasks)
  return `${tasks.filter(({ status }) => isFinished(status)).length} of ${countOf(tasks.length, 'task')} finished.`
}

/** The next step of a plan that has reached its tasks, for someone who is reading an earlier step. */
export function TasksElsewhere({ className }: { className: string }): ReactNode {
  const { plan } = usePlan()
  return (
    <section aria-label="Next step" className={className}>
      <p role="status" className="flex-1 text-muted">
        {stateOf(plan)}
      </p>
      <ButtonLink variant="primary" href={useViewLink()('tasks')}>
        Go to the tasks
        <ArrowRight aria-hidden className="size-3.5" />
      </ButtonLink>
    </section>
  )
}
