import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { RepositoryList } from '@/components/repositories/repository-list'

export const metadata: Metadata = { title: 'Repositories' }

export default async function RepositoriesPage({
  params,
}: {
  params: Promise<{ workspace: string }>
}): Promise<ReactNode> {
  const { workspace } = await params
  return (
    <Hydrated reads={[await load('repositories', { workspace })]}>
      <RepositoryList />
    </Hydrated>
  )
}
