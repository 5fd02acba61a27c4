import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { visitor } from '@/app/(entry)/visitor'
import { load } from '@/app/_server/load'
import { SignInForm } from '@/components/accounts/entry-forms'
import { EntryFootnote, EntryHeading } from '@/components/accounts/entry-frame'
import { localPath } from '@/components/accounts/return-path'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: string | string[] }>
}): Promise<ReactNode> {
  const next = localPath((await searchParams).next)
  if (await visitor()) redirect(next)
  if ((await load('setupState', {})).data !== 'done') redirect('/setup')
  return (
    <>
      <EntryHeading title="Sign in" />
      <SignInForm next={next} />
      <EntryFootnote>No account yet? Ask an admin of your workspace for an invitation link.</EntryFootnote>
    </>
  )
}
