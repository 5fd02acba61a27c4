import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { AccountSettings } from '@/components/settings/account-settings'

export const metadata: Metadata = { title: 'Your account' }

export default async function AccountPage({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params
  return (
    <Hydrated reads={[await load('inboxEmail', { workspace })]}>
      <AccountSettings />
    </Hydrated>
  )
}
