import { useParams } from 'next/navigation'
import type { ReadOutput } from '@/app/api/read/reads'
import { useLoaded } from '@/lib/client/use-read'

export type Workspace = ReadOutput<'workspace'>

/** The workspace in the address, and who I am in it. Its layout has loaded it. */
export function useWorkspace(): Workspace {
  const { workspace } = useParams<{ workspace: string }>()
  return useLoaded('workspace', { workspace })
}

export function mayCreateWorkspace(workspace: Workspace): boolean {
  return [workspace, ...workspace.otherWorkspaces].some(({ role }) => role === 'owner')
}
