import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { Inbox } from '@/components/inbox/inbox'

export const metadata: Metadata = { title: 'Inbox' }

export default async function InboxPage({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params
  return (
    <Hydrated reads={[await load('inbox', { workspace })]}>
      <Inbox />
    </Hydrated>
  )
}
