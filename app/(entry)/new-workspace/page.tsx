import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/load'
import { NewWorkspaceForm } from '@/components/accounts/entry-forms'
import { EntryFootnote, EntryHeading } from '@/components/accounts/entry-frame'
import { Link } from '@/components/ui/link'

export const metadata: Metadata = { title: 'New workspace' }

export default async function NewWorkspacePage(): Promise<ReactNode> {
  const { data: me } = await load('account', {})
  const mayCreate = me.workspaces.some(({ role }) => role === 'owner')
  return (
    <>
      <EntryHeading title="New workspace">
        {mayCreate
          ? 'It has its own members, repositories and plans, and sees nothing of any other.'
          : 'Only an owner can create a workspace. Ask one to create it and invite you.'}
      </EntryHeading>
      {mayCreate && <NewWorkspaceForm />}
      <EntryFootnote>
        <Link href="/">Back to the board</Link>
      </EntryFootnote>
    </>
  )
}
