'use client'

import { useMutation } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { leaveWorkspaceAction } from '@/app/w/[workspace]/settings/workspace/actions'
import { leaveFor } from '@/components/accounts/session'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/section'
import { perform } from '@/lib/client/use-action'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'

export function LeaveWorkspace(): ReactNode {
  const { slug, name } = useWorkspace()
  const hydrated = useHydrated()
  const [asking, setAsking] = useState(false)
  const leave = useMutation({
    mutationFn: () => perform(() => leaveWorkspaceAction({ workspace: slug })),
    networkMode: 'always',
    onSuccess: () => leaveFor('/'),
  })
  return (
    <Section title="Your membership">
      <div className="flex flex-wrap items-center justify-between gap-3 rounded-lg border p-4">
        <p className="text-muted">If you leave, your plans and decisions stay, under your name.</p>
        <Button variant="danger" disabled={!hydrated} onClick={() => setAsking(true)}>
          Leave workspace
        </Button>
      </div>
      {asking && (
        <ConfirmDialog
          title={`Leave ${name}?`}
          description="You lose access at once, and need a new invitation to come back."
          confirmLabel="Leave"
          progress={leave}
          onConfirm={() => leave.mutate()}
          onClose={() => {
            setAsking(false)
            leave.reset()
          }}
        />
      )}
    </Section>
  )
}
