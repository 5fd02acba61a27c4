import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { Members } from '@/components/settings/members'
import { roleAllows } from '@/lib/engine/roles'

export const metadata: Metadata = { title: 'Members' }

export default async function MembersPage({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params
  const [here, members] = await Promise.all([load('workspace', { workspace }), load('members', { workspace })])
  const invitations = roleAllows(here.data.role, 'admin') ? [await load('invitations', { workspace })] : []
  return (
    <Hydrated reads={[members, ...invitations]}>
      <Members />
    </Hydrated>
  )
}
