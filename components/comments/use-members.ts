import type { ReadOutput } from '@/app/api/read/reads'
import { useWorkspace } from '@/components/shell/use-workspace'
import { useRead } from '@/lib/client/use-read'

/** Empty until they have loaded. */
export function useMembers(): ReadOutput<'members'> {
  return useRead('members', { workspace: useWorkspace().slug }).data ?? []
}
