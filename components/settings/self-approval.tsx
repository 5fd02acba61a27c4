'use client'

import { useId, type ReactNode } from 'react'
import { setSelfApprovalAction } from '@/app/w/[workspace]/settings/workspace/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Section } from '@/components/ui/section'
import { Switch } from '@/components/ui/switch'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { roleAllows } from '@/lib/engine/roles'

export function SelfApproval(): ReactNode {
  const { slug, role, allowSelfApproval } = useWorkspace()
  const id = useId()
  const hydrated = useHydrated()
  const change = useAction(setSelfApprovalAction)
  const allowed = change.isPending ? change.variables.allow : allowSelfApproval
  return (
    <Section title="Approvals">
      <div className="flex items-start gap-2 rounded-lg border p-4">
        <div className="flex-1 space-y-0.5 pr-4">
          <p id={id} className="font-medium">
            Allow self-approval
          </p>
          <p id={`${id}-hint`} className="text-muted">
            Lets people approve their own overrides, which are then marked as self-approved. It turns itself off when a
            second person who can approve joins. Every change is in the audit log.
          </p>
        </div>
        <span className="text-muted">{allowed ? 'On' : 'Off'}</span>
        {roleAllows(role, 'admin') && (
          <Switch
            aria-labelledby={id}
            aria-describedby={`${id}-hint`}
            checked={allowed}
            disabled={!hydrated}
            onCheckedChange={(allow) => change.mutate({ workspace: slug, allow }, TOAST_ON_ERROR)}
          />
        )}
      </div>
    </Section>
  )
}
