import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { visitor } from '@/app/(entry)/visitor'
import { load } from '@/app/_server/load'
import { SetupForm } from '@/components/accounts/entry-forms'
import { EntryHeading } from '@/components/accounts/entry-frame'
import { ButtonLink } from '@/components/ui/button'
import { environment } from '@/lib/server/core/environment'

export const metadata: Metadata = { title: 'Set up' }

export default async function SetupPage({ params }: { params: Promise<{ token?: string[] }> }): Promise<ReactNode> {
  const token = (await params).token?.join('/') ?? ''
  const { data: state } = await load('setupState', { token })
  switch (state) {
    case 'open':
      return (
        <>
          <EntryHeading title="Make the owner’s account">
            Next you connect a repository and write your first request. Teammates join by invitation.
          </EntryHeading>
          <SetupForm token={token} passwordsOn={environment().passwordsOn} />
        </>
      )
    case 'wrong_link':
      return (
        <EntryHeading title={token ? 'This is not the setup link' : 'Open the setup link'}>
          Groundplan has no owner yet. The terminal where it started shows a one-time link that makes the owner’s
          account: open the whole of it. If it is lost, start Groundplan again for a new one.
        </EntryHeading>
      )
    case 'done':
      if (await visitor()) redirect('/')
      return (
        <>
          <EntryHeading title="Groundplan is already set up">
            The setup link works only once. Sign in, or ask the owner for an invitation.
          </EntryHeading>
          <ButtonLink href="/sign-in" variant="primary" className="w-full">
            Sign in
          </ButtonLink>
        </>
      )
  }
}
