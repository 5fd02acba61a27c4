import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { WaysIn } from '@/app/(entry)/ways-in'
import { call } from '@/app/_server/call'
import { EntryHeading } from '@/components/accounts/entry-frame'
import { NewPasswordForm } from '@/components/accounts/reset-forms'
import { ButtonLink } from '@/components/ui/button'
import { environment } from '@/lib/server/core/environment'
import { previewReset } from '@/lib/server/accounts/password-reset'

export const metadata: Metadata = { title: 'Choose a new password' }

export default async function ResetPage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  const { token } = await params
  const preview = await call(previewReset, { token })
  if (!preview.ok) {
    if (preview.refusal.code !== 'not_found') throw new Error(preview.refusal.message)
    return (
      <>
        <EntryHeading title="This link cannot be used">{preview.refusal.message}</EntryHeading>
        <ButtonLink href="/reset-password" className="w-full">
          Get a new link
        </ButtonLink>
      </>
    )
  }
  return (
    <>
      <EntryHeading title={environment().passwordsOn ? 'Choose a new password' : 'Connect your account'}>
        For {preview.value.email}. Its other sessions and its API tokens will end.
      </EntryHeading>
      <WaysIn next={`/reset-password/${token}`}>
        <NewPasswordForm token={token} />
      </WaysIn>
    </>
  )
}
