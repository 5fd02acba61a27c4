import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { Shell } from '@/components/shell/shell'

export default async function WorkspaceLayout({
  params,
  children,
}: {
  params: Promise<{ workspace: string }>
  children: ReactNode
}): Promise<ReactNode> {
  const { workspace } = await params
  const reads = await Promise.all([load('workspace', { workspace }), load('account', {})])
  return (
    <Hydrated reads={reads}>
      <Shell>{children}</Shell>
    </Hydrated>
  )
}
