'use client'

import { useState, type ReactNode } from 'react'
import { requestResetAction } from '@/app/(entry)/actions'
import { perform } from '@/lib/client/use-action'
import { EntryForm } from './entry-form'
import { EntryHeading } from './entry-frame'
import { resetPassword } from './session'

export function RequestResetForm(): ReactNode {
  const [sentTo, setSentTo] = useState<string | null>(null)
  if (sentTo) {
    return (
      <div role="status">
        <EntryHeading title="Check your email">
          If {sentTo} has an account, a link is on its way. It works for an hour. If none comes, ask an admin for one.
        </EntryHeading>
      </div>
    )
  }
  return (
    <>
      <EntryHeading title="Reset your password">Groundplan will email you a link.</EntryHeading>
      <EntryForm
        fields={[{ name: 'email', label: 'Email', type: 'email', autoComplete: 'username' }]}
        submitLabel="Send link"
        submit={async ({ email }) => {
          await perform(() => requestResetAction({ email }))
          setSentTo(email.trim())
          return null
        }}
      />
    </>
  )
}

export function NewPasswordForm({ token }: { token: string }): ReactNode {
  return (
    <EntryForm
      fields={[
        {
          name: 'password',
          label: 'New password',
          type: 'password',
          autoComplete: 'new-password',
          hint: 'At least 8 characters.',
        },
      ]}
      submitLabel="Set password and sign in"
      submit={async ({ password }) => {
        await resetPassword({ token, password })
        return '/'
      }}
    />
  )
}
