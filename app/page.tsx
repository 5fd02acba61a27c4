import { cookies } from 'next/headers'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { EntryFootnote, EntryFrame, EntryHeading } from '@/components/accounts/entry-frame'
import { SignOutButton } from '@/components/accounts/sign-out'
import { LAST_WORKSPACE_COOKIE } from '@/components/shell/last-workspace'
import { paths } from '@/lib/client/paths'
import { visitor } from './(entry)/visitor'

export default async function StartPage(): Promise<ReactNode> {
  const me = (await visitor()) ?? redirect('/sign-in')
  const last = (await cookies()).get(LAST_WORKSPACE_COOKIE)?.value
  const workspace = me.workspaces.find(({ slug }) => slug === last) ?? me.workspaces[0]
  if (workspace) redirect(paths.board(workspace.slug))
  return (
    <EntryFrame>
      <EntryHeading title="You are in no workspace">
        Ask an admin for an invitation link, and open it in this browser.
      </EntryHeading>
      <EntryFootnote>
        Signed in as {me.email}. <SignOutButton personId={me.id} />
      </EntryFootnote>
    </EntryFrame>
  )
}
