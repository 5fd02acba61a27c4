import { usePlan } from '@/components/plan/plan-context'
import type { Repository } from '@/components/repositories/repository'
import { useRead } from '@/lib/client/use-read'

/** The code host of the plan's repository. Undefined until that is known. */
export function useHost(): Repository['host'] | undefined {
  const { workspace, repositoryId } = usePlan()
  return useRead('repositories', { workspace }).data?.find(({ id }) => id === repositoryId)?.host
}
