import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { Providers } from '@/components/llm/providers'

export const metadata: Metadata = { title: 'Providers' }

export default async function ProvidersPage({
  params,
}: {
  params: Promise<{ workspace: string }>
}): Promise<ReactNode> {
  const { workspace } = await params
  return (
    <Hydrated reads={[await load('providers', { workspace })]}>
      <Providers />
    </Hydrated>
  )
}
