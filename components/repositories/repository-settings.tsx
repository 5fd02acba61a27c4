'use client'

import { ArrowLeft } from 'lucide-react'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { ButtonLink } from '@/components/ui/button'
import { paths } from '@/lib/client/paths'
import { useLoaded } from '@/lib/client/use-read'
import { CommitSettings } from './commit-settings'
import { ConnectionSettings } from './connection-settings'
import { GateLevels } from './gate-levels'
import { RemoveRepository } from './remove-repository'
import { RepositoryCard } from './repository-card'
import { TaskSettings } from './task-settings'
import { WebhookSettings } from './webhook-settings'

export function RepositorySettings({ repositoryId }: { repositoryId: string }): ReactNode {
  const { slug: workspace } = useWorkspace()
  const repository = useLoaded('repositories', { workspace }).find(({ id }) => id === repositoryId)
  const settings = useLoaded('repositorySettings', { repositoryId })
  const isHydrated = useHydrated()
  const list = paths.settings(workspace, 'repositories')
  // It has been removed, here or by someone else.
  if (!repository) redirect(list)
  return (
    <fieldset disabled={!isHydrated} className="min-w-0 space-y-6">
      <div className="space-y-2">
        <h2 className="sr-only">{repository.name}</h2>
        <ButtonLink variant="ghost" size="sm" icon={ArrowLeft} href={list} className="-ml-2">
          All repositories
        </ButtonLink>
        <RepositoryCard repository={repository} />
      </div>
      <ConnectionSettings repository={repository} settings={settings} />
      <GateLevels repository={repository} />
      <TaskSettings repository={repository} />
      <CommitSettings repositoryId={repositoryId} commits={settings.commits} />
      <WebhookSettings repositoryId={repositoryId} webhook={settings.webhook} />
      <RemoveRepository repository={repository} />
    </fieldset>
  )
}
