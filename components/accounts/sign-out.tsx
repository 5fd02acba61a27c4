'use client'

import type { ReactNode } from 'react'
import { toast } from 'sonner'
import type { Refused } from '@/lib/engine/refusal'
import { signOut } from './session'
import { useHydrated } from './use-hydrated'

export function requestSignOut(then = '/sign-in'): void {
  signOut(then).catch((error: unknown) => toast.error(`You are still signed in. ${(error as Refused).message}`))
}

export function SignOutButton({ then }: { then?: string }): ReactNode {
  return (
    <button type="button" disabled={!useHydrated()} onClick={() => requestSignOut(then)}>
      Sign out
    </button>
  )
}
