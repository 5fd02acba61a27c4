import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ConnectRepository } from '@/components/repositories/connect-repository'

export const metadata: Metadata = { title: 'Connect a repository' }

export default function ConnectPage(): ReactNode {
  return <ConnectRepository />
}
