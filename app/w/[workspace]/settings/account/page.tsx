import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { AccountSettings } from '@/components/settings/account-settings'

export const metadata: Metadata = { title: 'Your account' }

export default function AccountPage(): ReactNode {
  return <AccountSettings />
}
