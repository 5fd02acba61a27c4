import { useWorkspace } from '@/components/shell/use-workspace'
import { useRead } from '@/lib/client/use-read'
import type { Person } from '@/lib/engine/plan/person'
import { roleAllows } from '@/lib/engine/roles'

/** The members who can sign off, by name. Undefined until they are known. */
export function useSigners(): (Person & { email: string })[] | undefined {
  const { slug: workspace } = useWorkspace()
  return useRead('members', { workspace })
    .data?.filter(({ role }) => roleAllows(role, 'member'))
    .toSorted((a, b) => a.name.localeCompare(b.name))
}
