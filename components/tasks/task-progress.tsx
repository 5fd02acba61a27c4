import { Hand, RefreshCw } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { fetchRepositoryAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { ProgressBar } from '@/components/ui/loading'
import { newId } from '@/lib/client/new-id'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { claimedTask, nextTask } from '@/lib/engine/tasks/next-task'
import type { TaskFacts } from './task-facts'
import { useTaskAddress } from './task-address'

function Meter({ name, count, total }: { name: string; count: number; total: number }): ReactNode {
  return (
    <div className="space-y-1">
      <p className="text-xs text-muted tabular-nums">
        {count} of {total} {name}
      </p>
      <ProgressBar label={`Tasks ${name}`} share={count / Math.max(1, total)} className="min-w-28" />
    </div>
  )
}

function ClaimButton({ facts }: { facts: TaskFacts }): ReactNode {
  const { openTask } = useTaskAddress()
  const { plan, me, rules, send } = usePlan()
  const [claimId, setClaimId] = useState<string | null>(null)
  const [isBusy, setBusy] = useState(false)
  // Someone else may be quicker, so only the server's answer says which task it is.
  const claimed = claimId === null ? undefined : claimedTask(plan, claimId)?.label
  useEffect(() => {
    if (claimed !== undefined) openTask(claimed)
  }, [claimed, openTask])

  async function claim(): Promise<void> {
    const id = newId()
    setClaimId(id)
    setBusy(true)
    await send({ type: 'claimNextTask', claimId: id })
    setBusy(false)
  }

  if (!nextTask(plan, me, rules.approverIds, facts.graph)) return null
  return (
    <Button icon={Hand} busy={isBusy} onClick={() => void claim()}>
      Take the next task
    </Button>
  )
}

function FetchButton(): ReactNode {
  const { repository } = usePlan()
  const fetch = useAction(fetchRepositoryAction)
  const answers = {
    onSuccess: () => toast(`Fetching ${repository.name}. New commits will show here.`),
    ...TOAST_ON_ERROR,
  }
  return (
    <Button
      variant="ghost"
      icon={RefreshCw}
      busy={fetch.isPending}
      onClick={() => fetch.mutate({ repositoryId: repository.id }, answers)}
    >
      Look for commits
    </Button>
  )
}

/** What people say is done, beside what the repository shows. */
export function TaskProgress({ facts }: { facts: TaskFacts }): ReactNode {
  const { canEdit } = usePlan()
  const counted = facts.tasks.filter(({ status }) => status !== 'skipped')
  const ticked = counted.filter(({ status }) => status === 'completed')
  const backed = counted.filter(({ id }) => facts.backing.get(id)?.commits.length)
  return (
    <div className="flex flex-wrap items-center gap-x-5 gap-y-2">
      <h2 className="text-base font-semibold max-sm:basis-full">Tasks</h2>
      <Meter name="ticked" count={ticked.length} total={counted.length} />
      <Meter name="with a commit" count={backed.length} total={counted.length} />
      {canEdit && (
        <div className="flex gap-2 max-sm:flex-row-reverse sm:ml-auto">
          <FetchButton />
          <ClaimButton facts={facts} />
        </div>
      )}
    </div>
  )
}
