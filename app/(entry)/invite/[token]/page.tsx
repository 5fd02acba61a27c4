import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { visitor } from '@/app/(entry)/visitor'
import { WaysIn } from '@/app/(entry)/ways-in'
import { call } from '@/app/_server/call'
import { AcceptForm, JoinForm, SignInForm } from '@/components/accounts/entry-forms'
import { EntryFootnote, EntryHeading } from '@/components/accounts/entry-frame'
import { signInReturningTo } from '@/components/accounts/return-path'
import { ROLE_WORDS } from '@/components/accounts/role-words'
import { SignOutButton } from '@/components/accounts/sign-out'
import { ButtonLink } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { paths } from '@/lib/client/paths'
import { previewInvitation } from '@/lib/server/members/join'

export const metadata: Metadata = { title: 'Invitation' }

export default async function InvitePage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  const { token } = await params
  const [preview, me] = await Promise.all([call(previewInvitation, { token }), visitor()])
  if (!preview.ok) {
    if (preview.refusal.code !== 'not_found') throw new Error(preview.refusal.message)
    return (
      <>
        <EntryHeading title="This invitation cannot be used">{preview.refusal.message}</EntryHeading>
        <ButtonLink href="/" className="w-full">
          {me ? 'Open Groundplan' : 'Sign in'}
        </ButtonLink>
      </>
    )
  }

  const { slug, workspaceName, invitedBy, role, email, hasAccount } = preview.value
  const here = `/invite/${token}`
  const footnote = me ? (
    <EntryFootnote>
      Signed in as {me.email}. <SignOutButton personId={me.id} then={here} />
    </EntryFootnote>
  ) : (
    <EntryFootnote>
      Already have an account? <Link href={signInReturningTo(here)}>Sign in</Link>
    </EntryFootnote>
  )
  if (me?.workspaces.some((workspace) => workspace.slug === slug)) {
    return (
      <>
        <EntryHeading title={`You are already in ${workspaceName}`}>
          The invitation has not been used. Send its link to the person it is for.
        </EntryHeading>
        <ButtonLink href={paths.board(slug)} variant="primary" className="w-full">
          Open the board
        </ButtonLink>
        {footnote}
      </>
    )
  }
  if (me && email && me.email !== email) {
    return (
      <>
        <EntryHeading title="This invitation is for another address">
          It is for {email}. Sign out to use it, or ask {invitedBy} to invite {me.email}.
        </EntryHeading>
        {footnote}
      </>
    )
  }
  return (
    <>
      <EntryHeading title={`Join ${workspaceName}`}>
        {invitedBy} invited {email ?? 'you'}. {ROLE_WORDS[role].can}
      </EntryHeading>
      {me ? (
        <AcceptForm token={token} />
      ) : (
        <WaysIn next={here}>
          {hasAccount ? <SignInForm next={here} /> : <JoinForm token={token} email={email} />}
        </WaysIn>
      )}
      {(me ?? !email) && footnote}
    </>
  )
}
