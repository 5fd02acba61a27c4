'use client'

import { createContext, use, useMemo, useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { signOut } from '@/components/accounts/session'
import { DialogNotices } from '@/components/ui/dialog'
import { OutboxContext, useOpenOutbox } from '@/lib/client/outbox/use-outbox'
import type { Refused } from '@/lib/engine/refusal'
import { OutboxDialog } from './outbox-dialog'
import { RefusedChanges } from './refused-changes'

interface OutboxActions {
  showOutbox: () => void
  /** Clears the outbox, after a warning if anything in it is unsent. */
  requestSignOut: (then?: string) => void
}

const ActionsContext = createContext<OutboxActions | null>(null)
const NOTICES = <RefusedChanges />

export function OutboxProvider({ personId, children }: { personId: string; children: ReactNode }): ReactNode {
  const outbox = useOpenOutbox(personId)
  const [dialog, setDialog] = useState<{ onSignOut?: () => void } | null>(null)
  const actions = useMemo(
    (): OutboxActions => ({
      showOutbox: () => setDialog({}),
      requestSignOut(then = '/sign-in') {
        function onSignOut(): void {
          signOut(then, () => outbox.clear()).catch((error: unknown) =>
            toast.error(`You are still signed in. ${(error as Refused).message}`),
          )
        }
        outbox.refresh()
        if (outbox.entries.all().size + outbox.unsentTexts().length === 0) onSignOut()
        else setDialog({ onSignOut })
      },
    }),
    [outbox],
  )
  return (
    <OutboxContext value={outbox}>
      <ActionsContext value={actions}>
        <DialogNotices value={NOTICES}>{children}</DialogNotices>
        {dialog && <OutboxDialog {...dialog} onClose={() => setDialog(null)} />}
      </ActionsContext>
    </OutboxContext>
  )
}

export function useOutboxActions(): OutboxActions {
  const actions = use(ActionsContext)
  if (!actions) throw new Error('useOutboxActions needs an OutboxProvider above it.')
  return actions
}
