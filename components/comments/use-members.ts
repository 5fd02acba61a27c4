import type { ReadOutput } from '@/app/api/read/reads'
import { useWorkspace } from '@/components/shell/use-workspace'
import { useRead } from '@/lib/client/use-read'
import { mentionWarnings } from '@/lib/engine/comments/mentions'

/** Empty until they have loaded. */
export function useMembers(): ReadOutput<'members'> {
  return useRead('members', { workspace: useWorkspace().slug }).data ?? []
}

/** What to tell the writer of this text. Nothing until the members have loaded, since every name would be unknown. */
export function useMentionWarnings(text: string): string[] {
  const members = useMembers()
  return members.length > 0 ? mentionWarnings(text, members) : []
}
