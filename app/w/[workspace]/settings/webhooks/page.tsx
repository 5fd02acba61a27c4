import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { Webhooks } from '@/components/webhooks/webhooks'
import { roleAllows } from '@/lib/engine/roles'

export const metadata: Metadata = { title: 'Webhooks' }

export default async function WebhooksPage({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params
  const here = await load('workspace', { workspace })
  return (
    <Hydrated reads={roleAllows(here.data.role, 'admin') ? [await load('webhooks', { workspace })] : []}>
      <Webhooks />
    </Hydrated>
  )
}
