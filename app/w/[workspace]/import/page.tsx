import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { ImportScreen } from '@/components/imports/import-screen'

export const metadata: Metadata = { title: 'Import' }

export default async function ImportPage({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params
  return (
    <Hydrated reads={[await load('repositories', { workspace })]}>
      <ImportScreen />
    </Hydrated>
  )
}
