import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Hydrated, load } from '@/app/_server/load'
import { RepositorySettings } from '@/components/repositories/repository-settings'

export const metadata: Metadata = { title: 'Repository settings' }

export default async function RepositoryPage({
  params,
}: {
  params: Promise<{ workspace: string; repository: string }>
}): Promise<ReactNode> {
  const { workspace, repository: repositoryId } = await params
  const reads = await Promise.all([load('repositories', { workspace }), load('repositorySettings', { repositoryId })])
  return (
    <Hydrated reads={reads}>
      <RepositorySettings repositoryId={repositoryId} />
    </Hydrated>
  )
}
