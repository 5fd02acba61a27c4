import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { visitor } from '@/app/(entry)/visitor'
import { WaysIn } from '@/app/(entry)/ways-in'
import { load } from '@/app/_server/load'
import { SignInForm } from '@/components/accounts/entry-forms'
import { EntryFootnote, EntryHeading } from '@/components/accounts/entry-frame'
import { localPath } from '@/components/accounts/return-path'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { failureIn } from '@/lib/server/auth/sign-on'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: string | string[]; failed?: string }>
}): Promise<ReactNode> {
  const query = await searchParams
  const next = localPath(query.next)
  if ((await load('setupState', {})).data !== 'done') redirect('/setup')
  const failure = query.failed && failureIn((await headers()).get('cookie') ?? '')
  if (!failure && (await visitor())) redirect(next)
  return (
    <>
      <EntryHeading title="Sign in" />
      {failure && <Notice tone="bad">{failure}</Notice>}
      <WaysIn next={next}>
        <SignInForm next={next} />
        <p className="text-center text-xs">
          <Link href="/reset-password" className="text-muted underline underline-offset-2 hover:text-ink">
            Forgot your password?
          </Link>
        </p>
      </WaysIn>
      <EntryFootnote>No account yet? Ask an admin of your workspace for an invitation link.</EntryFootnote>
    </>
  )
}
