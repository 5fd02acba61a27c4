import { useQueryClient, type QueryKey } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import type { ReadName } from '@/app/api/read/reads'
import type { LiveMessage } from '@/lib/engine/live-message'
import { followWorkspace, type Connection } from './follow-workspace'

const ABOUT_PLANS: ReadName[] = ['plan', 'planHistory', 'board', 'inbox', 'threads', 'collisions']

function concerns(message: LiveMessage, [name, input]: QueryKey): boolean {
  if (message.topic === 'workspace') return true
  if (message.topic === 'repositories') return name === 'plan' || !ABOUT_PLANS.some((read) => read === name)
  return name !== 'plan' || (input as { key: string }).key === message.planKey
}

/** Keeps what is on screen current. Call it once for a workspace. */
export function useLiveConnection(workspace: string): Connection {
  const client = useQueryClient()
  const [connection, setConnection] = useState<Connection>('live')
  useEffect(
    () =>
      followWorkspace(workspace, {
        onConnection: setConnection,
        onMessages: (messages) => {
          void client.invalidateQueries({
            predicate: ({ queryKey }) => messages.some((message) => concerns(message, queryKey)),
          })
        },
      }),
    [client, workspace],
  )
  return connection
}
