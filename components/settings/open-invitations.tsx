import type { ReactNode } from 'react'
import { revokeInvitationAction } from '@/app/w/[workspace]/settings/members/actions'
import { ROLE_WORDS } from '@/components/accounts/role-words'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/section'
import { Time } from '@/components/ui/time'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { roleAllows } from '@/lib/engine/roles'

export function OpenInvitations(): ReactNode {
  const { slug, role: mine } = useWorkspace()
  const hydrated = useHydrated()
  const invitations = useRead('invitations', { workspace: slug }).data ?? []
  const revoke = useAction(revokeInvitationAction)
  if (invitations.length === 0) return null
  return (
    <Section title="Open invitations">
      <ul className="divide-y rounded-lg border">
        {invitations.map(({ id, role, invitee, invitedBy, expiresAt }) => (
          <li key={id} className="flex items-center gap-3 px-3 py-2.5">
            <div className="min-w-0 flex-1">
              <p className="flex items-center gap-2 font-medium">
                <span className="truncate">{invitee}</span>
                <Badge>{ROLE_WORDS[role].label}</Badge>
              </p>
              <p className="text-xs wrap-anywhere text-muted">
                From {invitedBy} · expires <Time at={expiresAt} exact />
              </p>
            </div>
            {roleAllows(mine, role) && (
              <Button
                size="sm"
                disabled={!hydrated}
                busy={revoke.isPending && revoke.variables.invitationId === id}
                onClick={() => revoke.mutate({ workspace: slug, invitationId: id }, TOAST_ON_ERROR)}
              >
                Revoke
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Section>
  )
}
