import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { TextCheck } from '@/components/checks/text-check'

export const metadata: Metadata = { title: 'Find code' }

export default async function CheckPage({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params
  return (
    <Hydrated reads={[await load('repositories', { workspace })]}>
      <TextCheck />
    </Hydrated>
  )
}
