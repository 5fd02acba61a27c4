'use client'

import type { ReactNode } from 'react'
import { acceptInvitationAction, createOwnerAction, createWorkspaceAction, joinAction } from '@/app/(entry)/actions'
import { paths } from '@/lib/client/paths'
import { perform } from '@/lib/client/use-action'
import { EntryForm } from './entry-form'
import { signIn } from './session'

const EMAIL = { name: 'email', label: 'Email', type: 'email', autoComplete: 'username' } as const
const PASSWORD = { name: 'password', label: 'Password', type: 'password' } as const
const NAME = { name: 'name', label: 'Your name', autoComplete: 'name' } as const
const NEW_PASSWORD = { ...PASSWORD, autoComplete: 'new-password', hint: 'At least 8 characters.' } as const
const WORKSPACE = { label: 'Workspace name', autoComplete: 'organization', hint: 'Your team or product.' }

export function SignInForm({ next }: { next: string }): ReactNode {
  return (
    <EntryForm
      fields={[EMAIL, { ...PASSWORD, autoComplete: 'current-password' }]}
      submitLabel="Sign in"
      submit={async (values) => {
        await signIn(values)
        return next
      }}
    />
  )
}

export function SetupForm({ token, passwordsOn }: { token: string; passwordsOn: boolean }): ReactNode {
  return (
    <EntryForm
      fields={[NAME, EMAIL, ...(passwordsOn ? [NEW_PASSWORD] : []), { ...WORKSPACE, name: 'workspaceName' }]}
      submitLabel="Create account"
      submit={async (values) => {
        const { slug, resetPath } = await perform(() => createOwnerAction({ ...values, token }))
        if (resetPath) return resetPath
        await signIn(values)
        return paths.settings(slug, 'repositories')
      }}
    />
  )
}

export function JoinForm({ token, email }: { token: string; email: string | null }): ReactNode {
  return (
    <EntryForm
      fields={[NAME, email ? { ...EMAIL, fixed: email, hint: 'The address that was invited.' } : EMAIL, NEW_PASSWORD]}
      submitLabel="Create account and join"
      submit={async (values) => {
        const { slug } = await perform(() => joinAction({ ...values, token }))
        await signIn(values)
        return paths.board(slug)
      }}
    />
  )
}

export function AcceptForm({ token }: { token: string }): ReactNode {
  return (
    <EntryForm
      fields={[]}
      submitLabel="Join workspace"
      submit={async () => paths.board((await perform(() => acceptInvitationAction({ token }))).slug)}
    />
  )
}

export function NewWorkspaceForm(): ReactNode {
  return (
    <EntryForm
      fields={[{ ...WORKSPACE, name: 'name' }]}
      submitLabel="Create workspace"
      submit={async (values) =>
        paths.settings((await perform(() => createWorkspaceAction(values))).slug, 'repositories')
      }
    />
  )
}
