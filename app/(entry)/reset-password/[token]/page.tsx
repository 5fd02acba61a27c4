import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { call } from '@/app/_server/call'
import { EntryHeading } from '@/components/accounts/entry-frame'
import { NewPasswordForm } from '@/components/accounts/reset-forms'
import { ButtonLink } from '@/components/ui/button'
import { previewReset } from '@/lib/server/operations/accounts/preview-reset'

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
      <EntryHeading title="Choose a new password">
        For {preview.value.email}. You will be signed out everywhere else.
      </EntryHeading>
      <NewPasswordForm token={token} />
    </>
  )
}
