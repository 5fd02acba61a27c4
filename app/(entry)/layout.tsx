import type { ReactNode } from 'react'
import { EntryFrame } from '@/components/accounts/entry-frame'

export default function EntryLayout({ children }: { children: ReactNode }): ReactNode {
  return <EntryFrame>{children}</EntryFrame>
}
