'use client'

import type { ReactNode } from 'react'
import { trustHostKeyAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { roleAllows } from '@/lib/engine/roles'
import type { Repository } from './repository'

export function RepositoryNotices({ repository }: { repository: Repository }): ReactNode {
  const { id: repositoryId, error, headCommit, hostKeyChanged, rewrittenFrom, branch } = repository
  const isAdmin = roleAllows(useWorkspace().role, 'admin')
  const trust = useAction(trustHostKeyAction)
  return (
    <>
      {error && (
        <Notice
          tone={headCommit ? 'warn' : 'bad'}
          title={headCommit && 'The last fetch failed'}
          actions={
            hostKeyChanged &&
            isAdmin && (
              <Button size="sm" busy={trust.isPending} onClick={() => trust.mutate({ repositoryId }, TOAST_ON_ERROR)}>
                Trust the new key
              </Button>
            )
          }
        >
          <p>{error}</p>
          {headCommit && <p className="text-muted">Meanwhile, plans are checked against the commit above.</p>}
        </Notice>
      )}
      {rewrittenFrom && (
        <Notice title={`${branch} was force-pushed`}>
          Its history no longer holds <code className="font-mono text-xs">{rewrittenFrom.slice(0, 7)}</code>. Groundplan
          has followed it; look at any cited lines that open plans now mark as changed.
        </Notice>
      )}
    </>
  )
}
