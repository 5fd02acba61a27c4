import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { revokeTokenAction } from '@/app/w/[workspace]/settings/tokens/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Time } from '@/components/ui/time'
import { useAction } from '@/lib/client/use-action'
import { SCOPE_RULES } from '@/lib/engine/tokens/scopes'

export function TokenRow({ token }: { token: ReadOutput<'tokens'>['tokens'][number] }): ReactNode {
  const { slug: workspace } = useWorkspace()
  const { id: tokenId, name, ending, scopes, owner, isMine, expiresAt, isExpired, lastUsedAt } = token
  const [isAsking, setAsking] = useState(false)
  const hydrated = useHydrated()
  const revoke = useAction(revokeTokenAction)
  return (
    <li className="flex items-center gap-3 px-3 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium wrap-anywhere">{name}</span>
          <span className="font-mono text-xs text-muted">gp_…{ending}</span>
          {!isMine && <Badge className="max-w-full overflow-hidden">{owner}’s</Badge>}
          {isExpired && <Badge tone="warn">Expired</Badge>}
        </p>
        <p className="text-xs text-muted">
          {scopes.map((scope) => SCOPE_RULES[scope].name).join(', ')} ·{' '}
          {lastUsedAt ? (
            <>
              used <Time at={lastUsedAt} />
            </>
          ) : (
            'never used'
          )}
          {expiresAt && !isExpired && (
            <>
              {' '}
              · expires <Time at={expiresAt} exact />
            </>
          )}
        </p>
      </div>
      <Button size="sm" disabled={!hydrated} onClick={() => setAsking(true)}>
        Revoke<span className="sr-only"> {name}</span>
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={`Revoke “${name}”?`}
          description="Whatever uses it stops working at once. What it did stays in the history."
          confirmLabel="Revoke"
          progress={revoke}
          onConfirm={() => revoke.mutate({ workspace, tokenId })}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  )
}
