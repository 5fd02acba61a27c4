'use client'

import { useMutation } from '@tanstack/react-query'
import { usePathname } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { changeNameAction } from '@/app/w/[workspace]/settings/account/actions'
import { signOnPath } from '@/components/accounts/return-path'
import { changePassword } from '@/components/accounts/session'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { Button, buttonClass } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { useLoaded } from '@/lib/client/use-read'
import type { Refused } from '@/lib/engine/refusal'
import { InboxEmail } from './inbox-email'
import { RenameForm } from './rename-form'

const NOTHING_TYPED = { currentPassword: '', password: '' }

export function AccountSettings(): ReactNode {
  const { name, email, hasPassword, provider, offeredProvider } = useLoaded('account', {})
  const pathname = usePathname()
  return (
    <>
      <Section title="Profile" hint={email}>
        <RenameForm
          name={name}
          label="Your name"
          hint="It is the same in all your workspaces. What you did before keeps your old name."
          autoComplete="name"
          submitLabel="Save"
          doneMessage="Name changed."
          action={(typed) => changeNameAction({ name: typed })}
        />
      </Section>
      <InboxEmail email={email} />
      <Section title="Password" hint={hasPassword && provider && `You can also sign in with ${provider}`}>
        {hasPassword ? (
          <PasswordForm email={email} />
        ) : (
          <p className="rounded-lg border p-4 text-muted">
            {provider
              ? `You sign in with ${provider}, and have no password here.`
              : 'You have no password. Ask an admin for a reset link before you sign out.'}
          </p>
        )}
      </Section>
      {offeredProvider && (
        <Section title="Single sign-on">
          <div className="space-y-3 rounded-lg border p-4">
            <p className="text-muted">
              Connect your account to sign in with {offeredProvider}. From then on, your access here depends on it.
            </p>
            <a href={signOnPath(pathname)} className={buttonClass({})}>
              Connect {offeredProvider}
            </a>
          </div>
        </Section>
      )}
    </>
  )
}

function PasswordForm({ email }: { email: string }): ReactNode {
  const [typed, setTyped] = useState(NOTHING_TYPED)
  const hydrated = useHydrated()
  const change = useMutation<unknown, Refused, typeof typed>({
    mutationFn: (values) => changePassword(values),
    networkMode: 'always',
    onSuccess: () => {
      setTyped(NOTHING_TYPED)
      toast.success('Password changed. Your other sessions and your API tokens have ended.')
    },
  })
  const refusal = change.error?.refusal
  const field = (name: keyof typeof typed, label: string, autoComplete: string, hint?: string): ReactNode => (
    <Field label={label} hint={hint} error={refusal?.field === name ? refusal.message : null}>
      {(control) => (
        <Input
          {...control}
          type="password"
          autoComplete={autoComplete}
          value={typed[name]}
          onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
        />
      )}
    </Field>
  )
  return (
    <Form method="post" className="rounded-lg border p-4" onSubmit={() => change.mutate(typed)}>
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <fieldset disabled={!hydrated} className="max-w-md space-y-3">
        {field('currentPassword', 'Current password', 'current-password')}
        {field(
          'password',
          'New password',
          'new-password',
          'At least 8 characters. It ends your other sessions and your API tokens.',
        )}
        {refusal && !refusal.field && <Notice tone="bad">{refusal.message}</Notice>}
        <Button type="submit" busy={change.isPending}>
          Change password
        </Button>
      </fieldset>
    </Form>
  )
}
