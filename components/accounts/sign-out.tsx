'use client'

import type { ReactNode } from 'react'
import { OutboxProvider, useOutboxActions } from '@/components/outbox/outbox-provider'
import { useHydrated } from './use-hydrated'

function Trigger({ then }: { then?: string }): ReactNode {
  const { requestSignOut } = useOutboxActions()
  return (
    <button type="button" disabled={!useHydrated()} onClick={() => requestSignOut(then)}>
      Sign out
    </button>
  )
}

/** For a page outside any workspace. */
export function SignOutButton({ personId, then }: { personId: string; then?: string }): ReactNode {
  return (
    <OutboxProvider personId={personId}>
      <Trigger then={then} />
    </OutboxProvider>
  )
}
