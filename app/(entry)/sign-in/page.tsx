import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { SignOnLink } from '@/app/(entry)/sign-on-link'
import { visitor } from '@/app/(entry)/visitor'
import { load } from '@/app/_server/load'
import { SignInForm } from '@/components/accounts/entry-forms'
import { EntryFootnote, EntryHeading } from '@/components/accounts/entry-frame'
import { localPath } from '@/components/accounts/return-path'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { failureIn } from '@/lib/server/auth/sign-on-state'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: string | string[]; failed?: string }>
}): Promise<ReactNode> {
  const query = await searchParams
  const next = localPath(query.next)
  if (await visitor()) redirect(next)
  if ((await load('setupState', {})).data !== 'done') redirect('/setup')
  const failure = query.failed && failureIn((await headers()).get('cookie') ?? '')
  return (
    <>
      <EntryHeading title="Sign in" />
      {failure && <Notice tone="bad">{failure}</Notice>}
      <SignOnLink next={next} />
      <SignInForm next={next} />
      <p className="text-center text-xs">
        <Link href="/reset-password" className="text-muted underline underline-offset-2 hover:text-ink">
          Forgot your password?
        </Link>
      </p>
      <EntryFootnote>No account yet? Ask an admin of your workspace for an invitation link.</EntryFootnote>
    </>
  )
}
